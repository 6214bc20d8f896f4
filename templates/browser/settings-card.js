// The plugin's settings card, drawn from its live config fields. Each edit is saved at once.

import { poll } from "./channel.js";
import { editorsFor } from "./editors.js";
import { dropRepeatsOf } from "./repeats.js";
import { UNREACHABLE } from "./settings.js";

/**
 * @typedef {import("../core/config.js").Problem} Problem
 * @typedef {import("./setting.js").Setting} Setting
 * @typedef {{ plugin: import("./half.js").Manifest, settings: import("./settings.js").Settings }} CardProps
 */

/** Nothing announces a change on the disk, or a file that the harness could not read. */
const REVIEW_POLL_MS = 1000;
const CHEVRON = { d: "M3 5l4 4 4-4", fill: "none", stroke: "currentColor", strokeWidth: 1.3, strokeLinecap: "round" };

/** @param {any} React */
export function createSettingsCard(React) {
  const h = React.createElement;
  const editorFor = editorsFor(React);

  /** @param {string[]} texts */
  const alertsOf = (texts) => [...new Set(texts)].map((text) => h("p", { key: text, role: "alert" }, text));

  /** @param {{ id: string, setting: Setting, disabled: boolean }} props */
  function Field({ id, setting, disabled }) {
    const label = asLabel(setting.name);
    const editor = h(editorFor(setting.schema), { id, label, setting, disabled });
    const isBesideLabel = setting.schema.type === "boolean";

    /** @type {(text: string, name: string, onClick: () => void) => unknown} */
    const button = (text, name, onClick) =>
      h("button", { type: "button", disabled, onClick, "aria-label": name }, text);
    // They take each other's place, and so the focus stays.
    const resetOrUndo = setting.canUndoReset
      ? button("Undo", `Undo the reset of ${label}`, () => setting.undoReset())
      : setting.canReset && button("Reset", `Reset ${label}`, () => setting.reset());

    // A list shows the problems of its entries itself.
    const problems = setting.problems.filter(({ item }) => item === undefined).map(explained);
    return h(
      "div",
      { className: "dshgen-field", "aria-busy": setting.isBeingSaved },
      h("div", null, h("label", { htmlFor: id }, label), resetOrUndo, isBesideLabel && editor),
      !isBesideLabel && editor,
      alertsOf([setting.complaint, ...problems].filter(Boolean)),
      h("p", null, setting.schema.description),
    );
  }

  /** @param {CardProps & { snapshot: import("./settings.js").Snapshot }} props */
  function Fields({ plugin, settings, snapshot }) {
    React.useSyncExternalStore(settings.subscribe, () => settings.version);
    React.useEffect(() => poll(() => settings.refresh(), REVIEW_POLL_MS), [snapshot.revision]);

    const { review, reachable, options } = settings;
    const general = review?.problems.filter(({ field }) => !Object.hasOwn(plugin.settings, field)) ?? [];
    const alerts = alertsOf(general.map(explained));
    const fields = options.map((setting) => {
      const id = `dshgen-${plugin.id}-${setting.name}`;
      return h(Field, { key: id, id, setting, disabled: !snapshot.writable });
    });
    const outage = h("p", { role: "status" }, `This may be out of date, because ${UNREACHABLE}.`);
    return h(
      React.Fragment,
      null,
      alerts.length > 0 && h("div", { className: "dshgen-field" }, alerts),
      review && fields,
      // Last, so that it moves nothing as it comes and goes.
      !reachable && h("div", { className: "dshgen-field" }, outage),
    );
  }

  /** @param {CardProps & { hasOwnPage: boolean }} props A page of its own has the name and the description already. */
  return function SettingsCard({ plugin, settings, hasOwnPage }) {
    const snapshot = React.useSyncExternalStore(settings.form.subscribe, settings.form.snapshot);
    const [open, setOpen] = React.useState(() => settings.options.some(({ draft, complaint }) => draft || complaint));
    // Ahead of the opening, so that the fields are right from the first.
    React.useEffect(() => void settings.refresh(), []);
    if (snapshot.status !== "ready") return null;

    const fields = h(Fields, { plugin, settings, snapshot });
    const frame = { "data-plugin": plugin.id, onClickCapture: actOnce };
    if (hasOwnPage) return h("div", { ...frame, className: "dshgen-settings" }, fields);

    const header = h(
      "button",
      { type: "button", "aria-expanded": open, onClick: () => setOpen(!open) },
      h("span", null, h("b", null, asLabel(plugin.id)), plugin.description),
      h("svg", { width: 14, height: 14, "aria-hidden": true }, h("path", CHEVRON)),
    );
    return h("li", { ...frame, className: "dshgen-settings dshgen-card", "data-open": open }, header, open && fields);
  };
}

/** @param {any} event */
function actOnce({ target, nativeEvent }) {
  if (target.closest("button")) dropRepeatsOf(nativeEvent, nativeEvent.pointerType === "touch");
}

/** @param {Problem} problem */
function explained({ reason, outcome }) {
  return outcome ? `Invalid config: ${reason}. ${outcome}` : reason;
}

/** @param {string} name Such as probeTimeoutMs, which gives "Probe timeout ms". */
function asLabel(name) {
  const words = name.replace(/([a-z0-9])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}
