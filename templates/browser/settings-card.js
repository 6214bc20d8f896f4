// The plugin's card on Settings > Plugins, drawn from its live config fields. Each edit is saved at once.

import { editorsFor } from "./editors.js";

// The harness's own colour tokens, so that the card follows its theme.
const CARD_CSS = `
.dshgen-card { list-style: none; border-radius: 12px; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3);
  font-size: 13px; line-height: 1.5; color: var(--dsw-alias-label-primary); }
.dshgen-card:hover, .dshgen-card[data-open=true] { border-color: var(--dsw-alias-label-dimmed); }
.dshgen-card[data-open=true] { background: var(--dsw-alias-bg-layer-2); }
.dshgen-card button { font: inherit; color: inherit; cursor: pointer; border: 0; padding: 0; background: none; }
.dshgen-card :disabled { opacity: .4; cursor: default; }
.dshgen-card :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
.dshgen-card > button { display: flex; align-items: center; gap: 12px; width: 100%; padding: 14px 16px; border-radius: 12px; text-align: left; }
.dshgen-card > button > span { display: grid; flex: 1; gap: 4px; color: var(--dsw-alias-label-tertiary); }
.dshgen-card > button b { font-size: 15px; font-weight: 600; line-height: 1.4; color: var(--dsw-alias-label-primary); }
.dshgen-card > button svg { flex: none; color: var(--dsw-alias-label-tertiary); }
.dshgen-card[data-open=true] > button svg { transform: rotate(180deg); }
.dshgen-field { display: grid; gap: 6px; margin: 0 16px; padding: 12px 0; border-top: 1px solid var(--dsw-alias-border-l2); }
.dshgen-field > div, .dshgen-field li, .dshgen-field form { display: flex; align-items: center; gap: 8px; margin: 0; }
.dshgen-field label { flex: 1; font-weight: 500; }
.dshgen-field p { margin: 0; font-size: 12px; color: var(--dsw-alias-label-tertiary); overflow-wrap: anywhere; }
.dshgen-field p[role=alert] { color: var(--dsw-alias-state-error-primary); }
.dshgen-field ul { display: grid; gap: 6px; margin: 0; padding: 0; }
.dshgen-field li > div { flex: 1; overflow-wrap: anywhere; }
.dshgen-field code { font-family: var(--ds-font-family-code, monospace), monospace; }
.dshgen-field button { font-size: 12px; color: var(--dsw-alias-label-secondary); }
.dshgen-field :is(input, select, textarea, form button) { box-sizing: border-box; min-height: 34px; padding: 0 12px; border-radius: 8px; font: inherit;
  color: inherit; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3); }
.dshgen-field form :is(input, select) { flex: 1; min-width: 0; }
.dshgen-field [role=switch] { width: 34px; height: 20px; padding: 2px; border-radius: 10px; background: var(--dsw-alias-label-tertiary); }
.dshgen-field [role=switch]::before { content: ""; display: block; width: 16px; height: 16px; border-radius: 50%; background: var(--dsw-alias-bg-layer-3); }
.dshgen-field [aria-checked=true] { background: var(--dsw-alias-label-primary); }
.dshgen-field [aria-checked=true]::before { margin-left: auto; }
`;

/** @param {string} name */
function asLabel(name) {
  const words = name.replace(/([a-z0-9])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}

export const settingsCard = {
  needs: ["slots", "settingsScope", "connection"],
  /** @param {import("./client.js").Page} page */
  mount({ ctx, React, plugin, addStyle, fill }) {
    const h = React.createElement;
    const editorFor = editorsFor(React);
    const scope = ctx.settingsScope.bind({ namespace: plugin.id, decode: (/** @type {unknown} */ value) => value });
    const subscribe = (/** @type {() => void} */ listener) => scope.subscribe(listener);

    /** @returns {Promise<{ field: string, item?: string, reason: string }[]>} */
    async function fetchProblems() {
      const { result } = await ctx.connection.api.settings.describe({});
      return result.value.namespaces.find((/** @type {any} */ { ns }) => ns === plugin.id).schema.problems;
    }

    /** @param {{ name: string, snapshot: any, problems: any[] }} props */
    function Field({ name, snapshot, problems }) {
      const [complaint, complain] = React.useState("");
      const [resets, setResets] = React.useState(0);
      const schema = plugin.settings[name];
      const id = `dshgen-${plugin.id}-${name}`;
      const label = asLabel(name);
      const disabled = !snapshot.writable;
      /** @param {unknown} value */
      const save = async (value) => {
        complain("");
        await scope.set(name, value);
        // The write resolves even when the host refuses it.
        if (JSON.stringify(scope.getSnapshot().user?.[name]) !== JSON.stringify(value))
          complain("This could not be saved.");
      };
      const reset = async () => {
        complain("");
        await scope.unset(name);
        setResets(resets + 1);
        requestAnimationFrame(() => document.getElementById(id)?.focus());
      };
      const value = snapshot.value[name];
      const editor = h(editorFor(schema), {
        key: resets,
        id,
        label,
        schema,
        value,
        disabled,
        problems,
        save,
        complain,
      });
      const inline = schema.type === "boolean";
      const overridden = Object.hasOwn(snapshot.user ?? {}, name);
      const reasons = [complaint, ...problems.filter(({ item }) => !item).map(({ reason }) => reason)].filter(Boolean);
      return h(
        "div",
        { className: "dshgen-field" },
        h(
          "div",
          null,
          h("label", { htmlFor: id }, label),
          overridden &&
            h("button", { type: "button", disabled, onClick: reset, "aria-label": `Reset ${label}` }, "Reset"),
          inline && editor,
        ),
        !inline && editor,
        ...reasons.map((reason) => h("p", { role: "alert" }, reason)),
        h("p", null, schema.description),
      );
    }

    function Card() {
      const snapshot = React.useSyncExternalStore(subscribe, () => scope.getSnapshot());
      const [open, setOpen] = React.useState(false);
      const [problems, setProblems] = React.useState([]);
      React.useEffect(() => {
        let current = open;
        if (open) {
          fetchProblems()
            .then((found) => current && setProblems([...found]))
            .catch(() => {});
        }
        return () => {
          current = false;
        };
      }, [open, snapshot.revision]);
      if (snapshot.status !== "ready") return null;

      const chevron = h("path", {
        d: "M3 5l4 4 4-4",
        fill: "none",
        stroke: "currentColor",
        strokeWidth: 1.3,
        strokeLinecap: "round",
      });
      const fields = Object.keys(plugin.settings).map((name) =>
        h(Field, { name, snapshot, problems: problems.filter((/** @type {any} */ { field }) => field === name) }),
      );
      return h(
        "li",
        { className: "dshgen-card", "data-open": open, "data-plugin": plugin.id },
        h(
          "button",
          { type: "button", "aria-expanded": open, onClick: () => setOpen(!open) },
          h("span", null, h("b", null, asLabel(plugin.id)), plugin.description),
          h("svg", { width: 14, height: 14, "aria-hidden": true }, chevron),
        ),
        ...(open ? fields : []),
      );
    }

    addStyle(CARD_CSS);
    const slot = { name: "settings.plugin.item", key: plugin.id };
    fill(slot, Card);
  },
};
