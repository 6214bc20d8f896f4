// The controls of the settings card, one for each kind of field.

/**
 * @typedef {import("../core/schema.js").Schema} Schema
 *
 * @typedef {object} EditorProps
 * @property {string} id
 * @property {string} label
 * @property {Schema} schema
 * @property {any} value
 * @property {boolean} disabled
 * @property {{ item?: string, reason: string }[]} problems
 * @property {(value: unknown) => void} save
 * @property {(reason: string) => void} complain
 */

/**
 * Reads what was typed for a field.
 * @param {Schema} schema
 * @param {string} text
 * @throws {Error} With the reason, if it is not a value of the field's type.
 */
function parseTyped({ type, minimum = -Infinity, maximum = Infinity }, text) {
  if (type === "string") return text;
  if (type !== "integer" && type !== "number") return JSON.parse(text);
  const number = text.trim() === "" ? Number.NaN : Number(text);
  if (type === "integer" && !Number.isSafeInteger(number)) throw new Error("Enter a whole number.");
  if (!Number.isFinite(number)) throw new Error("Enter a number.");
  if (number < minimum) throw new Error(`Enter ${minimum} or more.`);
  if (number > maximum) throw new Error(`Enter ${maximum} or less.`);
  return number;
}

/** @param {unknown} value */
function asTyped(value) {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/**
 * @param {any} React
 * @returns {(schema: Schema) => (props: EditorProps) => unknown}
 */
export function editorsFor(React) {
  const h = React.createElement;

  /** @param {string} choice */
  const option = (choice) => h("option", { value: choice }, choice);

  /** @param {EditorProps} props */
  function Switch({ id, value, disabled, save }) {
    const on = value === true;
    return h("button", { id, type: "button", role: "switch", "aria-checked": on, disabled, onClick: () => save(!on) });
  }

  /** @param {EditorProps} props */
  function Choice({ id, schema, value, disabled, save }) {
    const choices = schema.enum ?? [];
    /** @param {any} event */
    const onChange = (event) => save(event.target.value);
    const unset = choices.includes(value) ? null : h("option", { value: "", disabled: true });
    return h("select", { id, value: unset ? "" : value, disabled, onChange }, unset, ...choices.map(option));
  }

  /** @param {EditorProps} props */
  function Text({ id, schema, value, disabled, save, complain }) {
    const [draft, setDraft] = React.useState(null);
    React.useEffect(() => setDraft(null), [asTyped(value)]);
    const commit = () => {
      try {
        if (draft !== null) save(parseTyped(schema, draft));
      } catch (error) {
        complain(/** @type {Error} */ (error).message);
      }
    };
    // A one-line input would drop the line breaks of a value that has them.
    const multiline = asTyped(value).includes("\n");
    return h(multiline ? "textarea" : "input", {
      id,
      disabled,
      value: draft ?? asTyped(value),
      inputMode: schema.type === "integer" || schema.type === "number" ? "decimal" : undefined,
      onChange: (/** @type {any} */ event) => setDraft(event.target.value),
      onKeyDown: (/** @type {any} */ event) => event.key === "Enter" && !multiline && commit(),
      onBlur: commit,
    });
  }

  /** @param {EditorProps} props */
  function List({ id, label, schema, value, disabled, problems, save, complain }) {
    const [draft, setDraft] = React.useState("");
    const entry = schema.items ?? {};
    const items = Array.isArray(value) ? value : [];
    /** @param {any} event */
    const add = (event) => {
      event.preventDefault();
      try {
        // Pasted text often brings a space along.
        if (draft.trim() !== "") save([...items, parseTyped(entry, draft.trim())]);
        setDraft("");
      } catch (error) {
        complain(/** @type {Error} */ (error).message);
      }
    };

    /**
     * @param {unknown} item
     * @param {number} index
     */
    const row = (item, index) => {
      const remove = () => {
        save(items.toSpliced(index, 1));
        document.getElementById(id)?.focus();
      };
      const text = asTyped(item);
      const own = problems.filter((problem) => problem.item === item);
      const alerts = own.map(({ reason }) => h("p", { role: "alert" }, reason));
      return h(
        "li",
        null,
        h("div", null, h("code", null, text), ...alerts),
        h("button", { type: "button", disabled, onClick: remove, "aria-label": `Remove ${text}` }, "Remove"),
      );
    };

    const control = {
      id,
      disabled,
      value: draft,
      onChange: (/** @type {any} */ event) => setDraft(event.target.value),
    };
    const input = entry.enum
      ? h("select", control, ...["", ...entry.enum].map(option))
      : h("input", { ...control, placeholder: "Add an entry" });
    return h(
      React.Fragment,
      null,
      items.length > 0 && h("ul", { "aria-label": label }, ...items.map(row)),
      h("form", { onSubmit: add }, input, h("button", { type: "submit", disabled }, "Add")),
    );
  }

  return (schema) => {
    if (schema.type === "boolean") return Switch;
    if (schema.enum) return Choice;
    return schema.items ? List : Text;
  };
}
