// The controls of the settings card, one for each kind of field.

/**
 * @typedef {import("../core/schema.js").Schema} Schema
 *
 * @typedef {object} EditorProps
 * @property {string} id
 * @property {string} label
 * @property {import("./setting.js").Setting} setting
 * @property {boolean} disabled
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
 * A list that was written as one bare value has that for its entry.
 * @param {Schema} schema
 * @param {unknown} written
 * @returns {unknown[]}
 */
function entriesOf(schema, written) {
  return [written ?? schema.default ?? []].flat();
}

/**
 * @param {unknown[]} entries Since they were shown, other edits may have moved them.
 * @param {unknown} entry
 * @param {number} shownAt
 */
function withoutEntry(entries, entry, shownAt) {
  const texts = entries.map((other) => JSON.stringify(other));
  const text = JSON.stringify(entry);
  const index = texts[shownAt] === text ? shownAt : texts.indexOf(text);
  return index < 0 ? entries : entries.toSpliced(index, 1);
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
  function Switch({ id, setting, disabled }) {
    const on = setting.value === true;
    const onClick = () => setting.change(() => !on);
    return h("button", { id, type: "button", role: "switch", "aria-checked": on, disabled, onClick });
  }

  /** @param {EditorProps} props */
  function Choice({ id, setting, disabled }) {
    const choices = setting.schema.enum ?? [];
    /** @param {any} event */
    const onChange = ({ target: { value } }) => setting.change(() => value);
    const unset = setting.value === undefined && h("option", { value: "", disabled: true });
    return h("select", { id, value: setting.value ?? "", disabled, onChange }, unset, ...choices.map(option));
  }

  /** @param {EditorProps} props */
  function Text({ id, setting, disabled }) {
    const { schema } = setting;
    /** @param {string} text */
    const replacing = (text) => {
      const value = parseTyped(schema, text);
      return () => value;
    };
    const commit = () => void setting.saveDraft(replacing);
    // Escape closes the dialog, and no blur comes of that.
    React.useEffect(() => commit, []);

    const inForce = asTyped(setting.value);
    // A one-line input would drop the line breaks of a value that has them.
    const multiline = inForce.includes("\n");
    return h(multiline ? "textarea" : "input", {
      id,
      disabled,
      value: setting.draft ?? inForce,
      inputMode: schema.type === "integer" || schema.type === "number" ? "decimal" : undefined,
      onChange: (/** @type {any} */ event) => setting.type(event.target.value),
      onKeyDown: (/** @type {any} */ event) => event.key === "Enter" && !multiline && commit(),
      onBlur: commit,
    });
  }

  /** @param {EditorProps} props */
  function List({ id, label, setting, disabled }) {
    const { schema } = setting;
    const entrySchema = schema.items ?? {};
    /** @param {string} text */
    const adding = (text) => {
      // Pasted text often brings a space along.
      const entry = parseTyped(entrySchema, text.trim());
      return (/** @type {unknown} */ current) => [...entriesOf(schema, current), entry];
    };
    /** @param {any} event */
    const onSubmit = (event) => {
      event.preventDefault();
      if (setting.draft?.trim()) void setting.saveDraft(adding);
    };

    /**
     * @param {unknown} entry
     * @param {number} index
     */
    const row = (entry, index) => {
      const remove = () => {
        void setting.change((current) => withoutEntry(entriesOf(schema, current), entry, index));
        document.getElementById(id)?.focus({ preventScroll: true });
      };
      const text = asTyped(entry);
      const own = setting.problems.filter(({ item }) => item !== undefined && asTyped(item) === text);
      const alerts = own.map(({ reason }) => h("p", { role: "alert" }, reason));
      return h(
        "li",
        { key: index },
        h("div", null, h("code", null, text), ...alerts),
        h("button", { type: "button", disabled, onClick: remove, "aria-label": `Remove ${text}` }, "Remove"),
      );
    };

    const control = {
      id,
      disabled,
      value: setting.draft ?? "",
      onChange: (/** @type {any} */ event) => setting.type(event.target.value),
    };
    const input = entrySchema.enum
      ? h("select", control, ...["", ...entrySchema.enum].map(option))
      : h("input", { ...control, placeholder: "Add an entry" });
    const entries = entriesOf(schema, setting.written);
    return h(
      React.Fragment,
      null,
      entries.length > 0 && h("ul", { "aria-label": label }, entries.map(row)),
      h("form", { onSubmit }, input, h("button", { type: "submit", disabled }, "Add")),
    );
  }

  return (schema) => {
    if (schema.type === "boolean") return Switch;
    if (schema.enum) return Choice;
    return schema.items ? List : Text;
  };
}
