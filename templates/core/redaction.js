// Makes a structured value hide what a redactor has hidden in the text that was rendered from it.
//
// The redactor knows only text. Afterwards each string in the value is a piece of something that it returned.

import { isMap } from "./schema.js";

/** A string whose start is in the text, and whose whole is not, was cut short by the rendering. */
const TELLING_START = 64;

/**
 * @typedef {object} Review
 * @property {string} shown The text that the redactor was given.
 * @property {string} approved What it returned.
 * @property {(text: string) => Promise<string>} redact Asks it about more text.
 * @property {Set<string>} fixed Strings that are part of the value's form, and hide nothing.
 * @property {string} placeholder For a string that cannot be redacted on its own.
 */

/**
 * @param {unknown} value
 * @param {Review} review
 * @returns {Promise<{ value: any, textIsSafe: boolean }>} The value itself if nothing in it is hidden.
 *   The approved text is not safe if it holds the start of a string that is, as a cut can keep a pattern from matching.
 */
export async function redactValue(value, { shown, approved, redact, fixed, placeholder }) {
  const unapproved = [...stringsIn(value)].filter((text) => !fixed.has(text) && !approved.includes(text));
  const answers = await redactEach(unapproved, redact);

  /** @type {Map<string, string>} */
  const replacements = new Map();
  let textIsSafe = true;
  for (const text of unapproved) {
    let answer = answers.get(text);
    if (shown.includes(text)) {
      // A pattern can need what stands around a string, so what it does to the string alone must agree with that.
      if (answer !== undefined && !approved.includes(answer)) answer = undefined;
    } else if (answer !== text && text.length > TELLING_START && shown.includes(text.slice(0, TELLING_START))) {
      textIsSafe = false;
    }
    if (answer !== text) replacements.set(text, answer ?? placeholder);
  }
  return { value: replacements.size > 0 ? replaced(value, replacements) : value, textIsSafe };
}

/**
 * Lists every string in a JSON value, keys included.
 * @param {unknown} value
 * @param {Set<string>} [found]
 */
export function stringsIn(value, found = new Set()) {
  if (typeof value === "string") {
    found.add(value);
  } else if (Array.isArray(value)) {
    for (const item of value) stringsIn(item, found);
  } else if (isMap(value)) {
    stringsIn(Object.entries(value), found);
  }
  return found;
}

/**
 * Asks about all the one-line strings at once, since a file can have thousands.
 * @param {string[]} texts
 * @param {Review["redact"]} redact
 * @returns {Promise<Map<string, string>>} It lacks the lines that the redactor ran together or split.
 */
async function redactEach(texts, redact) {
  /** @type {Map<string, string>} */
  const answers = new Map();
  for (const text of texts.filter((text) => text.includes("\n"))) {
    answers.set(text, await redact(text));
  }

  const lines = texts.filter((text) => !text.includes("\n"));
  if (lines.length === 0) return answers;
  const answered = (await redact(lines.join("\n"))).split("\n");
  const survivors = new Set(answered);
  for (const [index, line] of lines.entries()) {
    if (answered.length === lines.length) {
      answers.set(line, answered[index]);
    } else if (survivors.has(line)) {
      answers.set(line, line);
    }
  }
  return answers;
}

/**
 * @param {unknown} value
 * @param {Map<string, string>} replacements
 * @returns {any}
 */
function replaced(value, replacements) {
  if (typeof value === "string") return replacements.get(value) ?? value;
  if (Array.isArray(value)) return value.map((item) => replaced(item, replacements));
  if (isMap(value)) return Object.fromEntries(replaced(Object.entries(value), replacements));
  return value;
}
