// What a settings card shows, and its edits on their way. This outlives the card, so that closing it loses nothing.

import { Setting } from "./setting.js";

/**
 * @typedef {import("../core/config.js").Review} Review
 *
 * @typedef {object} Snapshot
 * @property {string} status
 * @property {boolean} writable
 * @property {number} revision
 * @property {Record<string, unknown>} [user] What the user has set.
 *
 * @typedef {object} Form The harness's own way to store settings.
 * @property {(listener: () => void) => () => void} subscribe
 * @property {() => Snapshot} snapshot
 * @property {(name: string, value: unknown) => Promise<boolean>} write With undefined, it takes the user's value away.
 * @property {string} refusal Why the harness would not store a value.
 *
 * @typedef {(current: any) => unknown} Edit Gives an option's new value.
 */

export const UNREACHABLE = "the harness cannot be reached";
const MOST_TRIES = 3;

export class Settings {
  /**
   * The plugin's word on what is in force, since the harness knows only what was written.
   * @type {Review | undefined}
   */
  review;
  reachable = true;
  /** Counts changes, for React. */
  version = 0;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();
  #reviewsAsked = 0;
  #reviewTaken = 0;
  #ask;

  /**
   * @param {import("./half.js").Manifest} plugin
   * @param {Form} form
   * @param {import("./channel.js").Ask} ask
   */
  constructor(plugin, form, ask) {
    this.form = form;
    this.#ask = ask;
    this.options = Object.entries(plugin.settings).map(([name, schema]) => new Setting(this, name, schema));
  }

  /** @param {() => void} listener */
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  changed() {
    this.version++;
    for (const listener of this.#listeners) listener();
  }

  async refresh() {
    const turn = ++this.#reviewsAsked;
    const review = await this.#ask("review").catch(() => undefined);
    if (turn < this.#reviewTaken) return;
    this.#reviewTaken = turn;
    this.reachable = review !== undefined;
    this.review = review ?? this.review;
    this.changed();
  }

  /** @param {string} name */
  isOverridden(name) {
    return Object.hasOwn(this.form.snapshot().user ?? {}, name);
  }

  /**
   * What an edit starts from: the value as it was written, so that no part of it is lost for being invalid.
   * @param {string} name
   */
  written(name) {
    return this.isOverridden(name) ? this.form.snapshot().user?.[name] : this.review?.written[name];
  }

  /**
   * Saves an edit after all earlier ones, and on top of them.
   * @param {string} name
   * @param {Edit} edit
   * @returns {Promise<string | undefined>} Why it was not saved.
   */
  save(name, edit) {
    const saving = this.#lastSave.then(() => this.#write(name, edit));
    this.#lastSave = saving;
    return saving;
  }

  /**
   * @param {string} name
   * @param {Edit} edit
   */
  async #write(name, edit) {
    for (let tries = 1; ; tries++) {
      const { revision } = this.form.snapshot();
      const value = edit(this.written(name));
      const saved = await this.form.write(name, value).catch(() => undefined);
      // In case no review can be had after this.
      if (saved && value !== undefined && this.review) {
        this.review.values[name] = value;
        this.review.written[name] = value;
      }
      await this.refresh();
      if (saved) return undefined;
      if (saved === undefined || !this.reachable) return UNREACHABLE;
      const anotherTabWasFirst = this.form.snapshot().revision !== revision;
      if (!anotherTabWasFirst || tries === MOST_TRIES) return this.form.refusal;
    }
  }
}
