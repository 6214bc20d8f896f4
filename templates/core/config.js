// Lays the user's settings over the config of a plugin's row, and checks the result.

import { conform, explain, isMap } from "./schema.js";

/**
 * @typedef {Pick<import("./types.js").PluginDefinition, "config" | "live">} Definition
 *
 * @typedef {object} Settings What the user has set, where the harness keeps that apart from the row.
 * @property {Record<string, unknown>} values
 * @property {string} [garbled] Why they could not be made out at all.
 * @property {string} [stale] Why these are not the latest that the user saved.
 *
 * @typedef {object} Problem
 * @property {string} field Empty if it is about no field in particular.
 * @property {string} reason
 * @property {unknown} [item] The entry of a list that it is about.
 * @property {string} [outcome] What is done about an invalid config.
 *
 * @typedef {object} Config
 * @property {Record<string, any>} value
 * @property {Problem[]} problems
 * @property {boolean} complete Every required field has a value.
 *
 * @typedef {object} Review Of the live options.
 * @property {Record<string, unknown>} values What is in force.
 * @property {Record<string, unknown>} written What was given, valid or not.
 * @property {Problem[]} problems
 */

const IGNORED = "That value is ignored.";
const IN_DOUBT = "Until that is fixed, the live options that are not clearly set have their defaults, or are off.";
const LEFT_EMPTY = "It was left empty, so its default applies.";
const STALE = "The earlier settings stay in force.";

/**
 * @param {Definition} definition
 * @param {unknown} row
 * @param {Settings} [settings]
 * @returns {Config}
 */
export function resolveConfig(definition, row, settings = { values: {} }) {
  const { given, problems } = overlay(definition, row, settings);
  const { value, issues } = conform(definition.config, given, { strict: true });
  for (const issue of issues)
    problems.push({ field: String(issue.path[0] ?? ""), reason: explain(issue), outcome: IGNORED });
  return { value, problems, complete: value !== undefined && !issues.some((issue) => issue.missing) };
}

/**
 * Its problems add to those of resolveConfig what only a settings card has a place for.
 * @param {Definition} definition
 * @param {unknown} row
 * @param {Config} inForce What resolveConfig made of the row and the settings.
 * @param {Settings} [settings]
 * @returns {Review}
 */
export function reviewConfig(definition, row, inForce, settings = { values: {} }) {
  const { given } = overlay(definition, row, settings);
  const written = isMap(given) ? liveOptionsOf(definition, given) : {};
  const values = liveOptionsOf(definition, inForce.value ?? {});
  const problems = Object.entries(written).flatMap(([field, value]) => {
    if (value === null) return [{ field, reason: LEFT_EMPTY }];
    const ignored = ignoredEntries(definition.config.properties?.[field].items, value);
    return ignored.map((item) => ({ field, item, reason: "Not in force." }));
  });
  return { values, written, problems };
}

/**
 * @param {import("./schema.js").Schema | undefined} entrySchema Undefined unless the option is a list.
 * @param {unknown} written
 */
function ignoredEntries(entrySchema, written) {
  if (!entrySchema) return [];
  if (!Array.isArray(written)) return [written];
  return written.filter((entry) => conform(entrySchema, entry).value === undefined);
}

/**
 * @param {Definition} definition
 * @param {Record<string, unknown>} values
 */
export function liveOptionsOf({ live }, values) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => live.includes(name)));
}

/**
 * @param {Definition} definition
 * @param {unknown} row
 * @param {Settings} settings
 */
function overlay(definition, row, settings) {
  const problems = problemsOfSettings(definition, settings);
  const fromRow = row ?? {};
  if (!isMap(fromRow)) return { given: fromRow, problems };
  const inDoubt = problems.some(({ outcome }) => outcome === IN_DOUBT);
  const base = inDoubt ? withoutLiveOptions(definition, fromRow) : fromRow;
  return { given: { ...base, ...liveOptionsOf(definition, settings.values) }, problems };
}

/**
 * @param {Definition} definition
 * @param {Settings} settings
 */
function problemsOfSettings({ config, live }, { values, garbled, stale }) {
  /** @type {Problem[]} */
  const problems = [];
  if (garbled) problems.push({ field: "", reason: garbled, outcome: IN_DOUBT });
  if (stale) problems.push({ field: "", reason: stale, outcome: STALE });
  for (const name of Object.keys(values)) {
    if (live.includes(name)) continue;
    // A name that is no option at all may be a live one, misspelt.
    const outcome = Object.hasOwn(config.properties ?? {}, name) ? IGNORED : IN_DOUBT;
    problems.push({ field: name, reason: `${name}: is not one of the live settings (${live.join(", ")})`, outcome });
  }
  return problems;
}

/**
 * Settings that cannot be made out may have been taking back what the row gives, so the row's word is not good enough.
 * A switch that it turns off stays off.
 * @param {Definition} definition
 * @param {Record<string, unknown>} row
 */
function withoutLiveOptions({ live }, row) {
  return Object.fromEntries(Object.entries(row).filter(([name, value]) => !live.includes(name) || value === false));
}
