// Where a plugin's live options are kept: in a section of settings.yaml, or from 0.1.7 in volatile fields of its row.

import { messageOf } from "../bridge/errors.js";
import { liveOptionsOf, resolveConfig } from "../core/config.js";
import { YieldingRegistry } from "../core/registry.js";
import { isMap } from "../core/schema.js";
import { wrap } from "../core/wrap.js";

/** @typedef {import("../core/plugin.js").Plugin} Plugin */

/**
 * Keeps the plugin's config in step with what the user sets.
 * @param {any} ctx
 * @param {Plugin} plugin
 * @param {(reason: string) => void} onLost The plugin's section belongs to another row.
 */
export function followSettings(ctx, plugin, onLost) {
  // A newer loader updates the row's volatile fields in place, and tells only the plugin's own context.
  ctx.effect(() => plugin.ctx.on("loader/volatile-update", () => plugin.rowChanged()));
  if (ctx.settings.register) {
    new SettingsSection(ctx, plugin).register(onLost);
  } else {
    plugin.rowChanged();
  }
}

class SettingsSection {
  /**
   * What the row gives the live options. The harness lays the section over it, and keeps this very object.
   * @type {Record<string, unknown>}
   */
  #base = {};
  /** @type {{ get: () => Record<string, unknown> } | undefined} */
  #registered;
  /** @type {string | undefined} */
  #whyStale;
  #ctx;
  #service;
  #plugin;
  #id;

  /**
   * @param {any} ctx
   * @param {Plugin} plugin
   */
  constructor(ctx, plugin) {
    this.#ctx = ctx;
    this.#service = ctx.settings;
    this.#plugin = plugin;
    this.#id = plugin.definition.id;
  }

  /** @param {(reason: string) => void} onLost */
  register(onLost) {
    this.#watchTheFile();
    this.#readRow();
    this.#plugin.watchRow(this.#ctx, () => {
      this.#readRow();
      this.#service.publish(this.#service.document);
    });

    new YieldingRegistry(this.#ctx, this.#service, "register").claim({
      name: this.#id,
      register: () => {
        this.#registered = this.#service.register(this.#id, this.#schema(), { base: this.#base });
        return () => this.#service.registrations.delete(this.#id);
      },
      onLost: (reason) => {
        this.#registered = undefined;
        this.#plugin.applySettings({ values: {} });
        onLost(reason);
      },
    });
    this.#apply();
  }

  /** A schema that threw would make the harness drop the edit in silence, so this one accepts anything. */
  #schema() {
    const fields = this.#plugin.definition.live.map((name) => [name, { type: "any" }]);
    const accept = (/** @type {object} */ section) => ({ ...section });
    const toJSON = () => ({ type: "object", dict: Object.fromEntries(fields) });
    return Object.assign(accept, { toJSON });
  }

  #readRow() {
    const { definition, row } = this.#plugin;
    for (const name of Object.keys(this.#base)) delete this.#base[name];
    Object.assign(this.#base, liveOptionsOf(definition, resolveConfig(definition, row).value ?? {}));
  }

  /** The harness tells watchers of new values only. Of a file that it cannot use, it tells nobody but its log. */
  #watchTheFile() {
    const ctx = this.#ctx;
    const service = this.#service;
    // The card's edit is announced just before it takes effect.
    ctx.on("settings/document-updated", () => queueMicrotask(() => this.#apply()));
    wrap(ctx, service, "publish", (stock, ...args) => {
      stock(...args);
      this.#apply();
    });

    // The harness throws on a section that is not a map, and then the card could not write a good one in its place.
    wrap(ctx, service, "section", (stock, id) => {
      const isOursAndNoMap = id === this.#id && !isMap(service.document[id]);
      return isOursAndNoMap ? undefined : stock(id);
    });

    if (!service.reconcileFromDisk) return;
    wrap(ctx, service, "reconcileFromDisk", async (stock, ...args) => {
      try {
        await stock(...args);
        this.#whyStale = undefined;
      } catch (error) {
        this.#whyStale = messageOf(error);
        throw error;
      } finally {
        this.#apply();
      }
    });
  }

  #apply() {
    if (!this.#registered) return;
    const { document } = this.#service;
    // Only what the user has set is laid over the row, so that a fault in the row is still reported.
    const names = isMap(document[this.#id]) ? Object.keys(document[this.#id]) : [];
    const merged = this.#registered.get();
    this.#plugin.applySettings({
      values: Object.fromEntries(names.map((name) => [name, merged[name]])),
      garbled: whyGarbled(document, this.#plugin.definition),
      stale: this.#whyStale,
    });
  }
}

/**
 * Finds the slips that leave a valid YAML file in which the plugin's section says nothing.
 * @param {Record<string, unknown>} document
 * @param {{ id: string, live: string[] }} plugin
 * @returns {string | undefined}
 */
function whyGarbled(document, { id, live }) {
  const section = Object.hasOwn(document, id) ? document[id] : undefined;
  if (section !== undefined && section !== null && !isMap(section)) {
    return `the section "${id}" of settings.yaml must be an object of keys, with a space after each colon`;
  }
  for (const key of Object.keys(document)) {
    if (key.startsWith(`${id}:`)) return `settings.yaml needs a space or a new line after "${id}:"`;
    // A section whose last key was deleted is null too, and simply sets nothing.
    if (section === null && live.includes(key)) return `"${key}" in settings.yaml must be indented under "${id}:"`;
  }
  return undefined;
}
