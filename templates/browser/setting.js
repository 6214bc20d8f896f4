// One live option while it is edited: what to show for it, what has been typed, and what can be undone.

/** @typedef {import("./settings.js").Edit} Edit */

export class Setting {
  /**
   * What has been typed, and not saved.
   * @type {string | undefined}
   */
  draft;
  complaint = "";

  /**
   * More entries that could not be saved. Each becomes the draft in its turn.
   * @type {string[]}
   */
  #unsaved = [];
  #editsOnTheWay = 0;
  /** What the option will be once those have arrived. */
  #expected = /** @type {unknown} */ (undefined);
  #isBeingReset = false;
  /** @type {{ before: unknown, after: string } | undefined} */
  #lastReset;
  #settings;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {string} name
   * @param {import("../core/schema.js").Schema} schema
   */
  constructor(settings, name, schema) {
    this.#settings = settings;
    this.name = name;
    this.schema = schema;
  }

  /** What is in force, or about to be. */
  get value() {
    return this.#expected ?? this.#settings.review?.values[this.name];
  }

  /** The same as it was written, with any part that is ignored. */
  get written() {
    return this.#expected ?? this.#settings.review?.written[this.name];
  }

  get problems() {
    return this.#settings.review?.problems.filter(({ field }) => field === this.name) ?? [];
  }

  get isBeingSaved() {
    return this.#editsOnTheWay > 0;
  }

  get canReset() {
    return this.#settings.isOverridden(this.name);
  }

  /** For as long as the option is as the reset left it. */
  get canUndoReset() {
    return this.#lastReset !== undefined && this.#lastReset.after === this.#storedText;
  }

  /** @param {string} text */
  type(text) {
    this.draft = text;
    this.#settings.changed();
  }

  /** @param {(text: string) => Edit} editFor It throws the reason, if the text will not do. */
  async saveDraft(editFor) {
    const text = this.draft;
    if (text === undefined) return;
    let edit;
    try {
      edit = editFor(text);
    } catch (error) {
      this.complaint = /** @type {Error} */ (error).message;
      this.#settings.changed();
      return;
    }
    this.draft = this.#unsaved.shift();
    if (!(await this.change(edit))) this.#keep(text);
  }

  /**
   * @param {Edit} edit
   * @returns {Promise<boolean>} Whether it was saved.
   */
  change(edit) {
    this.#expected = edit(this.written);
    return this.#save(edit);
  }

  async reset() {
    // A second one would leave nothing to undo.
    if (this.#isBeingReset) return;
    this.#isBeingReset = true;
    this.draft = undefined;
    let before;
    const saved = await this.#save((current) => {
      before = current;
      return undefined;
    });
    this.#isBeingReset = false;
    if (saved) this.#lastReset = { before, after: this.#storedText };
    this.#settings.changed();
  }

  async undoReset() {
    const before = this.#lastReset?.before;
    if (await this.change(() => before)) this.#lastReset = undefined;
    this.#settings.changed();
  }

  get #storedText() {
    return JSON.stringify(this.#settings.written(this.name));
  }

  /** @param {Edit} edit */
  async #save(edit) {
    this.complaint = "";
    this.#editsOnTheWay++;
    this.#settings.changed();
    const failure = await this.#settings.save(this.name, edit);
    if (failure) this.complaint = `Not saved, because ${failure}.`;
    if (--this.#editsOnTheWay === 0) this.#expected = undefined;
    this.#settings.changed();
    return !failure;
  }

  /** @param {string} text It could not be saved. */
  #keep(text) {
    if (this.schema.items) {
      // Every entry counts, whereas a single value gives way to what was typed after it.
      if (this.draft) this.#unsaved.push(text);
      else this.type(text);
    } else if (this.draft === undefined && !this.isBeingSaved) {
      this.type(text);
    }
  }
}
