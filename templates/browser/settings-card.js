// The plugin's settings card, drawn from its live config fields. Each edit is saved at once.

import { editorsFor } from "./editors.js";

/**
 * @typedef {{ field: string, item?: string, reason: string, outcome?: string }} Problem
 *
 * @typedef {object} Snapshot
 * @property {string} status
 * @property {boolean} writable
 * @property {number} revision
 * @property {Record<string, unknown>} value
 * @property {Record<string, unknown>} [user] What the user has set.
 *
 * @typedef {object} Form
 * @property {(listener: () => void) => () => void} subscribe
 * @property {() => Snapshot} snapshot
 * @property {(name: string, value: unknown) => Promise<boolean>} save
 * @property {(name: string) => Promise<unknown>} reset
 * @property {() => Promise<Problem[]>} problems
 *
 * @typedef {{ plugin: import("./half.js").Manifest, form: Form }} CardProps
 */

const CHEVRON = { d: "M3 5l4 4 4-4", fill: "none", stroke: "currentColor", strokeWidth: 1.3, strokeLinecap: "round" };

/** @param {any} React */
export function createSettingsCard(React) {
  const h = React.createElement;
  const editorFor = editorsFor(React);

  /** @param {string} text */
  const alertOf = (text) => h("p", { role: "alert" }, text);

  /**
   * @param {Form} form
   * @param {boolean} open
   * @param {number} revision
   * @returns {Problem[]}
   */
  function useProblems(form, open, revision) {
    const [problems, setProblems] = React.useState([]);
    React.useEffect(() => {
      if (!open) return undefined;
      let isCurrent = true;
      /** @param {Problem[]} found */
      const show = (found) => {
        if (isCurrent) setProblems([...found]);
      };
      form
        .problems()
        .then(show)
        .catch(() => {}); // the fields are of use without them
      return () => {
        isCurrent = false;
      };
    }, [open, revision]);
    return problems;
  }

  /** @param {CardProps & { name: string, snapshot: Snapshot, problems: Problem[] }} props */
  function Field({ plugin, form, name, snapshot, problems }) {
    const [complaint, complain] = React.useState("");
    const [resets, setResets] = React.useState(0);
    const schema = plugin.settings[name];
    const id = `dshgen-${plugin.id}-${name}`;
    const label = asLabel(name);
    const disabled = !snapshot.writable;

    /** @param {unknown} value */
    async function save(value) {
      complain("");
      if (!(await form.save(name, value))) complain("This could not be saved.");
    }

    async function reset() {
      complain("");
      await form.reset(name);
      setResets(resets + 1);
      requestAnimationFrame(() => document.getElementById(id)?.focus());
    }

    const value = snapshot.value[name];
    const editor = h(editorFor(schema), { key: resets, id, label, schema, value, disabled, problems, save, complain });
    const isBesideLabel = schema.type === "boolean";
    const resetButton = h(
      "button",
      { type: "button", disabled, onClick: reset, "aria-label": `Reset ${label}` },
      "Reset",
    );
    const isOverridden = Object.hasOwn(snapshot.user ?? {}, name);
    // A list shows the problems of its entries itself.
    const reasons = problems.filter(({ item }) => !item).map(({ reason }) => reason);
    return h(
      "div",
      { className: "dshgen-field" },
      h("div", null, h("label", { htmlFor: id }, label), isOverridden && resetButton, isBesideLabel && editor),
      !isBesideLabel && editor,
      ...[complaint, ...reasons].filter(Boolean).map(alertOf),
      h("p", null, schema.description),
    );
  }

  /** @param {CardProps & { snapshot: Snapshot, problems: Problem[] }} props */
  function Fields({ plugin, form, snapshot, problems }) {
    const names = Object.keys(plugin.settings);
    const general = problems.filter(({ field }) => !names.includes(field));
    const alerts = general.map(({ reason, outcome }) => {
      return alertOf(outcome ? `Invalid config: ${reason}. ${outcome}` : reason);
    });
    const fields = names.map((name) => {
      return h(Field, { plugin, form, name, snapshot, problems: problems.filter(({ field }) => field === name) });
    });
    return h(React.Fragment, null, alerts.length > 0 && h("div", { className: "dshgen-field" }, ...alerts), ...fields);
  }

  /** @param {CardProps} props */
  return function SettingsCard({ plugin, form }) {
    const snapshot = React.useSyncExternalStore(form.subscribe, form.snapshot);
    const [open, setOpen] = React.useState(false);
    const problems = useProblems(form, open, snapshot.revision);
    if (snapshot.status !== "ready") return null;

    const header = h(
      "button",
      { type: "button", "aria-expanded": open, onClick: () => setOpen(!open) },
      h("span", null, h("b", null, asLabel(plugin.id)), plugin.description),
      h("svg", { width: 14, height: 14, "aria-hidden": true }, h("path", CHEVRON)),
    );
    return h(
      "li",
      { className: "dshgen-card", "data-open": open, "data-plugin": plugin.id },
      header,
      open && h(Fields, { plugin, form, snapshot, problems }),
    );
  };
}

/** @param {string} name Such as probeTimeoutMs, which gives "Probe timeout ms". */
function asLabel(name) {
  const words = name.replace(/([a-z0-9])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}
