import { isDeepStrictEqual } from "node:util";
import { redactValue } from "../core/redaction.js";
import { appendLine, editData, editText } from "../harness/tool-results.js";

/**
 * @typedef {import("../core/seam.js").Seam} Seam
 * @typedef {import("../harness/tool-results.js").Fresh} Fresh
 * @typedef {import("../harness/tool-results.js").Finished} Finished
 * @typedef {{ text?: string, append?: string }} Reply
 *
 * @typedef {object} EarlyReview
 * @property {string} asked The text that Go was given.
 * @property {Reply} reply
 * @property {unknown} data The result's data, less what the reply hides.
 * @property {boolean} textIsSafe
 */

/** @type {import("../core/types.js").Attach} */
export default function postExecute(ctx, seam) {
  /** @type {WeakMap<object, EarlyReview>} */
  const earlyReviews = new WeakMap();

  // A seam that refuses is a redactor. It must act before the result is logged, cut, stored or handed to a program.
  if (seam.refuses) {
    editData(ctx, async (call, result) => {
      const review = await reviewEarly(seam, call, result);
      earlyReviews.set(call, review);
      return { text: review.reply.text ?? result.text, data: review.data };
    });
  }

  /** @type {(call: any, result: Finished) => Promise<string>} */
  const edit = async (call, result) => {
    const early = earlyReviews.get(call);
    const reply = early && stillHolds(early, result) ? early.reply : await ask(seam, call, result);
    const text = reply.text ?? result.text;
    return reply.append ? appendLine(text, reply.append) : text;
  };
  editText(ctx, edit, { last: true });
}

/**
 * @param {Seam} seam
 * @param {any} call
 * @param {{ text: string, isError: boolean }} result
 * @returns {Promise<Reply>}
 */
async function ask(seam, call, { text, isError }) {
  const { agent, signal } = call;
  return (await seam.ask({ call, text, isError, session: agent }, { agent, signal })) ?? {};
}

/**
 * @param {Seam} seam
 * @param {any} call
 * @param {Fresh} result
 * @returns {Promise<EarlyReview>}
 */
async function reviewEarly(seam, call, result) {
  const reply = await ask(seam, call, result);
  const review = { asked: result.text, reply, data: result.data, textIsSafe: true };
  // Go that only observes or appends gives no text, and is asked no more.
  if (reply.text === undefined) return review;
  if (reply.text === result.text && !result.dataIsExposed) return review;

  const { value, textIsSafe } = await redactValue(result.data, {
    shown: result.text,
    approved: reply.text,
    redact: async (text) => (await ask(seam, call, { text, isError: result.isError })).text ?? text,
    fixed: result.fixedStrings(),
    placeholder: `[hidden by ${seam.plugin.definition.name}]`,
  });
  return { ...review, data: value, textIsSafe };
}

/**
 * Whether the early reply is also the one for the text as it now stands.
 * @param {EarlyReview} early
 * @param {Finished} result
 */
function stillHolds({ asked, reply, data, textIsSafe }, result) {
  if (reply.text === undefined) return true;
  if (result.text === asked || result.text === reply.text) return true;
  return textIsSafe && !result.editedByOthers && isDeepStrictEqual(result.data, data);
}
