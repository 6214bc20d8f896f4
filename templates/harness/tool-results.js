// A tool's result: the value that a program in Code mode gets, the text that the model gets, and what is logged.

import { stringsIn } from "../core/redaction.js";
import { isMap } from "../core/schema.js";

// The web UI reads a command's status from the end of its result, so additions go above these lines.
const STATUS_LINE = /\n\[(?:exit code: \d+|killed by signal: [^\]\n]+)\]$/;

/**
 * @typedef {{ type: string, text?: string }} Block
 *
 * @typedef {object} Finished A result that other listeners have had their say on.
 * @property {string} text
 * @property {boolean} isError
 * @property {boolean} editedByOthers
 * @property {unknown} data
 *
 * @typedef {object} Fresh A result that nothing has been made of yet.
 * @property {string} text
 * @property {boolean} isError
 * @property {unknown} data What the text and the log's details are rendered from.
 * @property {boolean} dataIsExposed More of the data than the text shows goes to a program, or into the log.
 * @property {() => Set<string>} fixedStrings Those in the data that belong to its form.
 */

/**
 * Edits the text that the model gets.
 * @param {any} ctx
 * @param {(call: any, result: Finished) => string | Promise<string>} edit
 * @param {{ last?: boolean }} [options] Whether it should come after the other listeners' edits.
 */
export function editText(ctx, edit, { last = false } = {}) {
  /** @type {(call: any, result: any, next: () => Promise<any>) => Promise<any>} */
  const listener = async (call, result, next) => {
    const decision = await next();
    const blocked = decision.kind === "block";
    const replacement = replacementIn(decision);
    const content = replacement ?? result.content;
    const text = textOf(content);

    const isError = blocked || result.isError === true;
    const edited = await edit(call, { text, isError, editedByOthers: replacement !== undefined, data: dataOf(result) });
    if (edited === text) return decision;
    // The harness takes a value or a text, and not both.
    const { value: _, ...rest } = decision;
    return { ...rest, [blocked ? "feedback" : "content"]: withText(content, edited) };
  };
  ctx.on("tools/post-execute", listener, { prepend: last });
}

/**
 * Edits a result before anything is made of it. The harness renders the text and the log's details from a new value,
 * and only then cuts a long text and writes the whole to a file.
 * @param {any} ctx
 * @param {(call: any, result: Fresh) => Promise<{ text: string, data: any }>} edit
 */
export function editData(ctx, edit) {
  /** @type {(call: any, next: () => Promise<any>) => Promise<any>} */
  const listener = async (call, next) => {
    const result = await next();
    const content = result.content ?? [];
    const isError = result.isError === true;
    const fresh = {
      text: textOf(content),
      isError,
      data: dataOf(result),
      dataIsExposed: call.parent !== undefined || result.meta !== undefined,
      fixedStrings: () => fixedStringsOf(ctx, call, content),
    };

    const { text, data } = await edit(call, fresh);
    if (text === fresh.text && data === fresh.data) return result;
    const edited = { ...result, content: withText(content, text) };
    if (!isError) return { ...edited, value: data };
    const [message, meta] = data;
    return { ...edited, error: { ...result.error, message }, meta };
  };
  ctx.on("tools/execute", listener, { prepend: true });
}

/**
 * @param {string} text
 * @param {string} addition
 */
export function appendLine(text, addition) {
  const status = STATUS_LINE.exec(text)?.[0] ?? "";
  const body = text.slice(0, text.length - status.length).replace(/\n$/, "");
  return `${body}\n${addition}${status}`;
}

/**
 * @param {any} ctx
 * @returns {(agent: any, notice: string) => void} Adds a notice to an agent's next tool result.
 */
export function noticeBoard(ctx) {
  /** @type {WeakMap<object, Set<string>>} */
  const waiting = new WeakMap();
  editText(ctx, (call, { text }) => {
    const notices = waiting.get(call.agent?.session);
    if (!notices) return text;
    waiting.delete(call.agent.session);
    return appendLine(text, [...notices].join("\n"));
  });
  return ({ session }, notice) => {
    const notices = waiting.get(session) ?? new Set();
    waiting.set(session, notices.add(notice));
  };
}

/** @param {any} result */
function dataOf(result) {
  return result.isError ? [result.error?.message, result.meta] : result.value;
}

/**
 * @param {any} decision
 * @returns {Block[] | undefined}
 */
function replacementIn({ feedback, content, value }) {
  // A replaced value has not been rendered yet.
  if (value !== undefined) return [{ type: "text", text: JSON.stringify(value) }];
  return feedback ?? content;
}

/** @param {Block[]} content */
function textOf(content) {
  const texts = content.filter(({ type }) => type === "text");
  return texts.map(({ text }) => text).join("\n");
}

/**
 * @param {Block[]} content
 * @param {string} text
 */
function withText(content, text) {
  return [{ type: "text", text }, ...content.filter(({ type }) => type !== "text")];
}

/**
 * The names and constants of the tool's schema, and the references to its images, which any edit would break.
 * @param {any} ctx
 * @param {any} call
 * @param {Block[]} content
 */
function fixedStringsOf(ctx, call, content) {
  const fixed = stringsIn(content.filter(({ type }) => type !== "text"));
  const schemas = [ctx.get("tools")?.get(call.name, call.agent)?.output?.schema];
  for (const schema of schemas) {
    if (!isMap(schema)) continue;
    const { properties = {}, items, oneOf = [] } = schema;
    stringsIn([Object.keys(properties), schema.enum, schema.const], fixed);
    schemas.push(...Object.values(properties), items, ...oneOf);
  }
  return fixed;
}
