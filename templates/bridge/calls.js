// The two ways to ask a supervised sidecar something: waiting on the event loop, and blocking it.

import { afterAwake, inSeconds } from "./clock.js";
import { BridgeError, Code } from "./errors.js";
import { START_GRACE_MS } from "./startup.js";

/** A sidecar that keeps a blocking call waiting for this long is taken for stuck. */
const BLOCKING_LIMIT_MS = 3000;
/** Moving, decoding and searching a large request takes time that says nothing of the sidecar's health. */
const BYTES_PER_EXTRA_MS = 2000;

/**
 * @typedef {import("./supervisor.js").Supervisor} Supervisor
 * @typedef {import("./connection.js").Request} Request
 * @typedef {import("./connection.js").Outcome} Outcome
 *
 * @typedef {object} Limits
 * @property {AbortSignal} [signal]
 * @property {number} [deadlineMs]
 * @property {number} [startWaitMs] How long to wait for a sidecar that is starting, if not its usual grace.
 */

/**
 * @param {Supervisor} supervisor
 * @param {Request} request
 * @param {Limits} [limits]
 * @returns {Promise<any>}
 */
export async function call(supervisor, request, limits = {}) {
  if (limits.signal?.aborted) throw cancelled();
  const interruption = interruptionBy(limits);
  let sent;
  try {
    if (supervisor.startup) await Promise.race([supervisor.startup.wait(limits.startWaitMs), interruption.promise]);

    /** @type {PromiseWithResolvers<Outcome>} */
    const reply = Promise.withResolvers();
    sent = availableRun(supervisor).connection.request(request, reply.resolve);
    return resultOf(await Promise.race([reply.promise, interruption.promise]));
  } finally {
    interruption.release();
    sent?.cancel();
  }
}

/**
 * @param {Supervisor} supervisor
 * @param {Request} request
 * @param {number} [deadlineMs]
 */
export function callBlocking(supervisor, request, deadlineMs = Number.POSITIVE_INFINITY) {
  const { startup, run } = supervisor;
  if (startup && !startup.overdue) {
    const wait = run?.child.blockUntil(() => !supervisor.startup, Math.min(START_GRACE_MS, deadlineMs));
    if (wait === "late" && deadlineMs >= START_GRACE_MS) startup.endGrace();
  }
  return exchangeBlocking(availableRun(supervisor), request, deadlineMs);
}

/**
 * Makes a blocking call whatever the state of the config.
 * @param {import("./supervisor.js").Run} run
 * @param {Request} request
 * @param {number} [deadlineMs]
 */
export function exchangeBlocking({ child, connection }, request, deadlineMs = Number.POSITIVE_INFINITY) {
  /** @type {Outcome | undefined} */
  let outcome;
  const sent = connection.request({ ...request, blocking: true }, (settled) => {
    outcome = settled;
  });
  const stuckMs = BLOCKING_LIMIT_MS + sent.size / BYTES_PER_EXTRA_MS;
  const wait = child.blockUntil(() => outcome !== undefined, Math.min(stuckMs, deadlineMs));
  if (wait === "late" && deadlineMs >= stuckMs) {
    // Left running, it would cost every later call this wait again.
    child.kill(`did not answer ${request.method} within ${Math.floor(stuckMs / 1000)} s`);
  }
  if (outcome) return resultOf(outcome);

  sent.cancel();
  if (wait === "late") throw late(deadlineMs);
  // How it ended is known, and told, once the event loop turns.
  throw new BridgeError(Code.unavailable, "its Go process is not running");
}

/** @param {Supervisor} supervisor */
function availableRun({ whyUnavailable, run }) {
  if (run && !whyUnavailable) return run;
  throw new BridgeError(Code.unavailable, String(whyUnavailable));
}

/**
 * @param {Limits} limits
 * @returns {{ promise: Promise<never>, release: () => void }} The promise rejects when a limit is reached.
 */
function interruptionBy({ signal, deadlineMs }) {
  /** @type {PromiseWithResolvers<never>} */
  const { promise, reject } = Promise.withResolvers();
  const onAbort = () => reject(cancelled());
  signal?.addEventListener("abort", onAbort);
  const callOffDeadline = deadlineMs ? afterAwake(deadlineMs, () => reject(late(deadlineMs))) : undefined;
  const release = () => {
    signal?.removeEventListener("abort", onAbort);
    callOffDeadline?.();
  };
  return { promise, release };
}

/** @param {Outcome} outcome */
function resultOf({ result, error }) {
  if (error) throw error;
  return result;
}

function cancelled() {
  return new BridgeError(Code.cancelled, "the call was cancelled");
}

/** @param {number} deadlineMs */
function late(deadlineMs) {
  return new BridgeError(Code.late, `it gave no reply within its deadline of ${inSeconds(deadlineMs)}`);
}
