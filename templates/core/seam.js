// One seam of a mounted plugin: what crosses the bridge for it, and what a failure means.

import { afterAwake, inSeconds } from "../bridge/clock.js";
import { Code, codeOf, messageOf } from "../bridge/errors.js";
import { Attachment } from "./attachment.js";
import { Backlog } from "./backlog.js";
import { conform, explain } from "./schema.js";

const HOLDUP_MS = 10_000;
/** Work that was cancelled before Go was asked, such as a result to redact, still gets this long. */
const AFTER_CANCEL_MS = 250;
/** A plugin's own tools and commands hold up nothing else, so they can wait longer for it to start. */
const OWN_START_WAIT_MS = 10_000;
/** The harness gives unloading 5 s in all, and the Go process may take 3 of them. */
const DRAIN_MS = 1500;

/** @typedef {import("./types.js").Scope} Scope */

export class Seam {
  /** @type {string | undefined} */
  #problem;
  /** @type {string | undefined} */
  #lastFailure;
  #reached = false;
  #holdups = 0;
  /** @type {import("./types.js").Answer | undefined} */
  #answer;
  #attachment;
  #backlog;

  /**
   * @param {import("./plugin.js").Plugin} plugin
   * @param {import("./types.js").SeamDefinition} definition
   */
  constructor(plugin, definition) {
    this.plugin = plugin;
    this.definition = definition;
    this.name = definition.name;
    this.refuses = definition.onFailure === "refuse";
    this.options = definition.options ?? {};
    this.#backlog = new Backlog((text) => plugin.warnings.report(`seam ${this.name} ${text}.`));
    this.#attachment = new Attachment(plugin.ctx, definition.shapes, {
      attach: (ctx, shape) => this.#attach(ctx, shape),
      detached: () => plugin.seamsChanged(),
      failed: (problem) => this.fail(problem),
    });
  }

  get shape() {
    return this.#attachment.shape;
  }

  get detached() {
    return !this.shape || this.#problem !== undefined;
  }

  /** Why it does not work, or else why a single call last failed. */
  get trouble() {
    return this.#problem ?? this.#lastFailure;
  }

  /** Whether the harness has come through the wrapper since it was attached. */
  get reached() {
    return this.#reached;
  }

  /** Whether it is a call that enters no service, and so can be answered while the harness is blocked. */
  get isImmediate() {
    return this.shape !== undefined && !this.shape.needs;
  }

  mount() {
    this.#attachment.start();
  }

  /** For a wrapper that the harness can pass through without Go being asked. */
  noteReached() {
    this.#reached = true;
  }

  /**
   * Takes the seam out of use.
   * @param {string} problem What was expected, and what was found.
   * @param {string} [loses] If that is less than the whole seam.
   */
  fail(problem, loses) {
    this.#problem = problem;
    this.plugin.seamsChanged();
    // A call that is never made costs nothing, so it warns when it is.
    if (!this.definition.call) this.#warnDetached(loses);
  }

  recover() {
    this.#problem = undefined;
    this.plugin.seamsChanged();
  }

  /** @param {string} cause */
  refusal(cause) {
    const { name } = this.plugin.definition;
    return new Error(`${name} refused this call, because its ${this.name} check failed: ${cause}`);
  }

  /**
   * Asks Go.
   * @param {object} request
   * @param {Scope} [scope]
   * @returns {Promise<any>} Undefined after a failure, which must leave stock behaviour. A seam that refuses throws.
   */
  async ask(request, scope = {}) {
    const signal = this.#signalFor(scope);
    const endWatch = scope.unattended || this.definition.patient ? undefined : this.#watchForHoldup(signal);
    try {
      return this.#replyOf(await this.#call(this.name, this.#requestOf(request), { ...scope, signal }));
    } catch (error) {
      return this.#failed(error);
    } finally {
      endWatch?.();
    }
  }

  /**
   * As ask, but it blocks.
   * @param {object} request
   */
  askSync(request) {
    try {
      const message = { method: this.name, input: this.#requestOf(request) };
      return this.#replyOf(this.plugin.sidecar.callBlocking(message, this.definition.deadlineMs));
    } catch (error) {
      return this.#failed(error);
    }
  }

  /**
   * Tells Go of an event, after those that came before it. If Go is away, the event waits for it.
   * @param {string} kind What to call the event, if it is dropped.
   * @param {object} request
   * @param {unknown} agent
   */
  tell(kind, request, agent) {
    try {
      const input = this.#requestOf(request);
      const deliver = async () => {
        await this.plugin.sidecar.whenAvailable();
        await this.#call(this.name, input, { agent, unattended: true }).catch((error) => this.#failed(error));
      };
      this.#backlog.add({ kind, bytes: Buffer.byteLength(JSON.stringify(input)), deliver });
    } catch (error) {
      this.#failed(error);
    }
  }

  drain() {
    return this.#backlog.drain(DRAIN_MS);
  }

  /**
   * Runs one of the plugin's tools or commands, whose errors are results and not failures.
   * @param {string} name
   * @param {unknown} args
   * @param {Scope} scope
   * @returns {Promise<string>}
   */
  async invoke(name, args, scope) {
    const { definition, harness, warnings } = this.plugin;
    const input = { session: harness.views.session(scope.agent), args };
    try {
      return await this.#call(`${this.name}/${name}`, input, scope, OWN_START_WAIT_MS);
    } catch (error) {
      if (codeOf(error) === Code.failed) throw error;
      if (codeOf(error) === Code.panicked) warnings.fault(`${name} failed: ${messageOf(error)}`);
      throw new Error(`${definition.name} could not run ${name}: ${messageOf(error)}`);
    }
  }

  /**
   * Answers a call from Go, at once if the harness does.
   * @param {unknown} request
   * @param {Scope} scope
   */
  serve(request, scope) {
    if (!this.shape || !this.#answer) {
      if (!this.plugin.closed) this.#warnDetached();
      throw new Error(`${this.name} is not available in this harness`);
    }
    /** @param {unknown} reply */
    const checked = (reply) => (this.definition.reply ? this.conformed("reply", reply) : undefined);
    /** @param {unknown} error */
    const failed = (error) => {
      if (!scope.unattended) throw error;
      this.plugin.warnings.fault(`call ${this.name} failed: ${messageOf(error)}.`);
    };
    try {
      if (this.definition.during === "tool" && !scope.tool?.agent) {
        throw new Error(
          `${this.name} can be called only while one of the plugin's tools runs, with that tool's context`,
        );
      }
      const reply = this.#answer(this.conformed("request", request), scope);
      return reply instanceof Promise ? reply.then(checked).catch(failed) : checked(reply);
    } catch (error) {
      return failed(error);
    }
  }

  /**
   * Returns the declared part of a request or a reply.
   * @param {"request" | "reply"} part
   * @param {unknown} given
   */
  conformed(part, given) {
    const { value, issues } = conform(this.definition[part] ?? {}, given ?? {}, { views: this.plugin.harness.views });
    if (issues.length > 0) throw new Error(`in its ${part}, ${issues.map(explain).join("; ")}`);
    return value;
  }

  /**
   * @param {any} ctx
   * @param {import("./types.js").Shape} shape
   */
  #attach(ctx, shape) {
    this.#reached = false;
    this.recover();
    this.#answer = shape.attach?.(ctx, this) ?? undefined;
    if (shape.witness) this.plugin.harness.watchWitnesses(ctx, this, shape.witness);
  }

  /**
   * @param {string} method
   * @param {unknown} input
   * @param {Scope} scope
   * @param {number} [startWaitMs]
   */
  #call(method, input, scope, startWaitMs = scope.unattended ? Number.POSITIVE_INFINITY : undefined) {
    const { harness, sidecar } = this.plugin;
    const request = { method, input, scope, session: harness.sessionIdOf(scope.agent) };
    return sidecar.call(request, { signal: scope.signal, deadlineMs: this.definition.deadlineMs, startWaitMs });
  }

  /** @param {Scope} scope */
  #signalFor({ signal, agent, unattended }) {
    if (unattended) return undefined;
    const chosen = signal ?? this.plugin.harness.turnSignalOf(agent);
    return chosen?.aborted ? AbortSignal.timeout(AFTER_CANCEL_MS) : chosen;
  }

  /**
   * Names the seam if a call takes long. It does so once, until no call of this seam is that late any more.
   * @param {AbortSignal | undefined} signal
   * @returns {() => void} To be called when the call has ended.
   */
  #watchForHoldup(signal) {
    let late = false;
    const callOff = afterAwake(HOLDUP_MS, () => {
      late = true;
      if (++this.#holdups > 1) return;
      const advice = signal ? " Cancel the turn to stop waiting." : "";
      const text = `seam ${this.name} has kept the harness waiting for ${inSeconds(HOLDUP_MS)}.${advice}`;
      this.plugin.warnings.report(text, () => this.#holdups > 0);
    });
    return () => {
      callOff();
      if (late) this.#holdups--;
    };
  }

  /**
   * Go leaves zero fields out. A reply with none left changes nothing, so it gets no defaults either.
   * @param {object | null} given
   */
  #replyOf(given) {
    return Object.keys(given ?? {}).length === 0 ? {} : this.conformed("reply", given);
  }

  /** @param {object} given */
  #requestOf(given) {
    this.#reached = true;
    return this.conformed("request", given);
  }

  /** @param {unknown} error */
  #failed(error) {
    const userKnows = codeOf(error) === Code.unavailable || codeOf(error) === Code.cancelled || this.plugin.closed;
    if (!userKnows) {
      const outcome = this.refuses ? "The tool call is refused." : "The harness behaves as stock for that call.";
      this.#lastFailure = messageOf(error);
      this.plugin.warnings.fault(`seam ${this.name} failed: ${this.#lastFailure}. ${outcome}`);
    }
    if (this.refuses) throw this.refusal(messageOf(error));
    return undefined;
  }

  #warnDetached(loses = this.definition.loses) {
    const problem = this.#problem ?? "its service is not ready";
    const outcome = this.refuses ? "Tool calls are refused." : loses;
    this.plugin.warnings.fault(`seam ${this.name} did not attach: ${problem}. ${outcome}`, () => this.detached);
  }
}
