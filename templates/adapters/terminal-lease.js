import { onPermissionChange } from "../harness/sessions.js";
import { aroundTerminalStart } from "../harness/shell.js";
import { beforeExecution } from "../harness/tool-calls.js";
import { noticeBoard } from "../harness/tool-results.js";

/**
 * @typedef {import("../core/types.js").Scope} Scope
 *
 * @typedef {object} Lease
 * @property {any} agent
 * @property {string[]} argv
 * @property {string[]} held What the terminal has from the plugin.
 * @property {any} [terminal]
 * @property {Promise<unknown>} [ending]
 */

/** @type {import("../core/types.js").Attach} */
export default function terminalLease(ctx, seam) {
  const leases = new Leases(seam, noticeBoard(ctx));
  aroundTerminalStart(ctx, (agent, launch, start) => leases.open(agent, launch, start));
  // A shell takes seconds to die, and must not be handed a command meanwhile.
  beforeExecution(ctx, ({ agent, signal }) => leases.reviewThoseOf(agent, signal));
  // A parent's switch of preset reaches its subagents' terminals, so all are reviewed.
  onPermissionChange(ctx, () => leases.reviewAll());
  seam.plugin.watchAnswers(ctx, () => leases.reviewAll());
  ctx.effect(() => () => leases.endThoseThatHoldAnything());
}

class Leases {
  /** @type {Set<Lease>} */
  #open = new Set();
  #seam;
  #notify;

  /**
   * @param {import("../core/seam.js").Seam} seam
   * @param {(agent: any, notice: string) => void} notify
   */
  constructor(seam, notify) {
    this.#seam = seam;
    this.#notify = notify;
  }

  /**
   * @param {any} agent
   * @param {any} launch
   * @param {(launch: any) => Promise<any>} start
   */
  async open(agent, launch, start) {
    /** @type {Lease} */
    const lease = { agent, argv: launch.argv, held: [] };
    const scope = { agent, signal: launch.signal };
    // What it holds is noted before it starts, and checked again after, so that no change slips between.
    await this.#renew(lease, scope);
    lease.terminal = await start(launch);
    this.#open.add(lease);
    const forget = () => this.#open.delete(lease);
    lease.terminal.done.then(forget, forget);
    await this.#review(lease, scope);
    return lease.terminal;
  }

  /**
   * @param {any} agent
   * @param {AbortSignal} signal
   */
  reviewThoseOf(agent, signal) {
    const leases = [...this.#open].filter((lease) => lease.agent.session === agent?.session);
    return Promise.all(leases.map((lease) => this.#review(lease, { agent, signal })));
  }

  reviewAll() {
    for (const lease of this.#open) void this.#review(lease, { agent: lease.agent, unattended: true });
  }

  endThoseThatHoldAnything() {
    const widened = [...this.#open].filter(({ held }) => held.length > 0);
    for (const lease of widened) this.#end(lease, "the plugin that widened it was unloaded");
    return Promise.all(widened.map(({ ending }) => ending));
  }

  /**
   * @param {Lease} lease
   * @param {Scope} scope
   */
  async #review(lease, scope) {
    const reason = lease.ending ? undefined : await this.#renew(lease, scope);
    if (reason) this.#end(lease, reason);
    await lease.ending;
  }

  /**
   * @param {Lease} lease
   * @param {Scope} scope
   * @returns {Promise<string | undefined>} Why it must end, if it must.
   */
  async #renew(lease, scope) {
    const { agent, argv, held } = lease;
    const reply = await this.#seam.ask({ argv, held, session: agent }, scope);
    if (reply) {
      lease.held = reply.holds ?? [];
      return reply.end;
    }
    // A cancelled call does not run, and the next one is reviewed afresh.
    if (scope.signal?.aborted || held.length === 0) return undefined;
    return "the plugin that widened it has failed";
  }

  /**
   * @param {Lease} lease
   * @param {string} reason
   */
  #end(lease, reason) {
    if (lease.ending) return;
    const { definition, warnings } = this.#seam.plugin;
    warnings.advise(`the persistent terminal of ${lease.agent.session.id} was ended: ${reason}.`);
    const notice = `The persistent terminal was ended: ${reason}. The next command starts a new one.`;
    this.#notify(lease.agent, `[${definition.name}] ${notice}`);
    lease.ending = Promise.resolve(lease.terminal.terminate()).catch(() => {});
  }
}
