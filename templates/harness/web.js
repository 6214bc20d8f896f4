// Carries a plugin's channel over the harness's web server, and keeps other sites out of it.
// It is plain requests: Desktop forwards no sockets, and open streams would use up the browser's six connections.

import { BlockList, isIPv6 } from "node:net";
import { json } from "node:stream/consumers";
import { messageOf } from "../bridge/errors.js";

/**
 * @typedef {import("node:http").IncomingMessage} Request
 * @typedef {import("../core/channel.js").Channel} Channel
 */

const LARGEST_REQUEST_BYTES = 1 << 20;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;
const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8, "ipv4");
LOOPBACK.addAddress("::1", "ipv6");

/**
 * Serves the channel whenever there is a web server. Under headless there is none.
 * @param {any} ctx
 * @param {string} id The plugin's.
 * @param {Channel} channel
 * @param {(problem: string) => void} onFailure
 */
export function serveChannel(ctx, id, channel, onFailure) {
  /** @type {(request: Request, response: import("node:http").ServerResponse) => Promise<void>} */
  const handler = async (request, response) => {
    const { status, body } = await replyTo(ctx, channel, request);
    response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store" });
    response.end(JSON.stringify(body));
  };
  ctx.inject(["webServer"], (/** @type {any} */ scope) => {
    try {
      scope.effect(() => scope.webServer.register({ kind: "exact", path: `/dshgen/${id}`, handler }));
    } catch (error) {
      onFailure(messageOf(error));
    }
  });
}

/**
 * @param {any} ctx
 * @param {Channel} channel
 * @param {Request} request
 * @returns {Promise<{ status: number, body: object }>}
 */
async function replyTo(ctx, channel, request) {
  /** @type {(status: number, error: string) => { status: number, body: object }} */
  const refusal = (status, error) => ({ status, body: { error } });
  try {
    const rejection = rejectionOf(ctx, request);
    if (rejection) return refusal(rejection, "only the harness's own page may ask");
    if (request.method !== "POST") return refusal(405, "expected a POST");
    const { method, input } = /** @type {any} */ (await json(upToTheLimit(request)));
    return { status: 200, body: { result: await channel.answer(method, input) } };
  } catch (error) {
    return refusal(400, messageOf(error));
  }
}

/** @param {Request} request */
async function* upToTheLimit(request) {
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > LARGEST_REQUEST_BYTES) throw new Error(`expected at most ${LARGEST_REQUEST_BYTES} bytes`);
    yield chunk;
  }
}

/**
 * @param {any} ctx
 * @param {Request} request
 * @returns {number | undefined} The status to refuse it with.
 */
function rejectionOf(ctx, request) {
  const connection = ctx.get("connection");
  // Later releases have a login, and a guard of their own for the routes of plugins.
  if (connection?.requestRejection) return connection.requestRejection(request);
  return isFromOwnPage(request) ? undefined : 403;
}

/** @param {Request} request */
function isFromOwnPage({ socket, headers }) {
  const peer = socket.remoteAddress ?? "";
  if (!LOOPBACK.check(peer, isIPv6(peer) ? "ipv6" : "ipv4")) return false;
  // A site can make its own name resolve to loopback, and is then the same origin as what it asks.
  if (!LOOPBACK_HOST.test(headers.host ?? "")) return false;
  if (headers["sec-fetch-site"] === "cross-site") return false;
  return headers.origin === undefined || URL.parse(headers.origin)?.host === headers.host;
}
