import { isExecutable } from "../bridge/binary.js";
import { carry, whyUncarriable } from "../bridge/carry.js";
import { prepareCommands } from "../harness/shell.js";
import { noticeBoard } from "../harness/tool-results.js";

const HELPER = "exec_helper";

/**
 * @typedef {import("../core/seam.js").Seam} Seam
 * @typedef {import("../bridge/carry.js").Changes} Changes
 * @typedef {import("../bridge/carry.js").Launch} Launch
 */

/** @type {import("../core/types.js").Attach} */
export default function shellEnv(ctx, seam) {
  /**
   * @param {import("../harness/shell.js").Command} command
   * @returns {Promise<import("../harness/shell.js").Preparation>}
   */
  const prepare = async ({ agent, directory, env, signal }) => {
    const reply = (await seam.ask({ directory, session: agent }, { agent, signal })) ?? {};
    const changes = changesToMake(seam, reply, env);
    if (Object.keys(changes.set).length + changes.unset.length === 0) return { notice: reply.notice };
    return { notice: reply.notice, adjust: (launch, shellAt) => withChanges(seam, launch, shellAt, changes) };
  };
  prepareCommands(ctx, prepare, noticeBoard(ctx));
}

/**
 * Leaves out what no process could be given, and the names that the caller set itself, such as a terminal's prompt.
 * @param {Seam} seam
 * @param {Partial<Changes>} wanted
 * @param {object} [callersOwn]
 * @returns {Changes}
 */
function changesToMake(seam, { set = {}, unset = [] }, callersOwn = {}) {
  /** @type {(name: string, value: string) => boolean} */
  const applies = (name, value) => {
    if (Object.hasOwn(callersOwn, name)) return false;
    const reason = whyUncarriable(name, value);
    if (reason) complain(seam, `${JSON.stringify(name)} cannot be set, as ${reason}`, "Commands run without it.");
    return !reason;
  };
  return {
    set: Object.fromEntries(Object.entries(set).filter(([name, value]) => applies(name, value))),
    unset: unset.filter((name) => applies(name, "")),
  };
}

/**
 * @param {Seam} seam
 * @param {Launch} launch
 * @param {number} shellAt
 * @param {Changes} changes
 */
function withChanges(seam, launch, shellAt, changes) {
  const helper = seam.plugin.programs.pathOf(HELPER);
  if (shellAt >= 0 && isExecutable(helper)) return carry(launch, shellAt, changes, helper);
  const cause = shellAt < 0 ? "the command's argv has an unknown form" : `its helper ${helper} is gone`;
  complain(seam, cause, seam.definition.loses);
  return launch;
}

/**
 * @param {Seam} seam
 * @param {string} cause
 * @param {string} outcome Unless the seam refuses. Then this throws.
 */
function complain(seam, cause, outcome) {
  seam.plugin.warnings.fault(
    `seam ${seam.name} failed: ${cause}. ${seam.refuses ? "The tool call is refused." : outcome}`,
  );
  if (seam.refuses) throw seam.refusal(cause);
}
