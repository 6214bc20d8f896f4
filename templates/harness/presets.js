// The permission presets of the picker.

import { unproxied, wrap } from "../core/wrap.js";

const RESERVED_NAMES = ["custom", "auto"];

/** @typedef {{ name: string, description?: string, sandbox: string, approval: string }} Preset */

/**
 * @param {any} ctx
 * @param {any} session
 * @returns {string | undefined}
 */
export function recordedPreset(ctx, session) {
  const service = ctx.get("permissionPresets");
  // Later releases fold the log into a projection, and no longer hand out its events.
  if (service?.emitCatalogChanged || !session.events) return service?.current(session);
  const last = session.events.findLast((/** @type {any} */ event) => event.type === "permission/preset");
  return last?.data.preset;
}

/** The presets that one plugin has added to the harness's table. */
export class AddedPresets {
  /** @type {string[]} */
  #names = [];
  #ctx;
  #service;

  /** @param {any} ctx They are taken out again when this ends. */
  constructor(ctx) {
    this.#ctx = ctx;
    this.#service = ctx.permissionPresets;
    // The table is the service's own config. To a later loader, a key added to that makes any edit a reason to mount it anew.
    unproxied(this.#service).presets = { ...this.#service.presets };
    ctx.effect(() => () => this.replace([]));
    if (this.#service.catalog) wrap(ctx, this.#service, "catalog", (stock) => this.#withoutOursAsDefault(stock()));
  }

  /**
   * @param {Preset[]} presets
   * @throws {Error} If a name is taken. Then none is added.
   */
  replace(presets) {
    const table = this.#service.presets;
    const earlier = this.#names;
    for (const name of earlier) delete table[name];

    const taken = presets.find(({ name }) => name in table || RESERVED_NAMES.includes(name));
    const accepted = taken ? [] : presets;
    // The first match wins a tie between presets, and new keys come last.
    for (const { name, ...preset } of accepted) table[name] = preset;
    this.#names = accepted.map(({ name }) => name);
    this.#service.emitCatalogChanged?.();
    if (taken) throw new Error(`expected the preset name "${taken.name}" to be free, found it taken`);

    const added = this.#names.filter((name) => !earlier.includes(name));
    if (added.length === 0) return;
    for (const session of this.#ctx.sessions.list()) this.refreshPicker(session, added);
  }

  /**
   * @param {any} session
   * @param {string} name
   */
  select(session, name) {
    this.#service.set(session, name);
  }

  /**
   * A page that read a session before its preset existed shows another in the picker, until an event makes it look again.
   * It may have read the stored log, before the session was restored.
   * @param {any} session
   * @param {string[]} [names]
   */
  refreshPicker(session, names = this.#names) {
    const preset = recordedPreset(this.#ctx, session);
    if (preset && names.includes(preset)) session.append("permission/preset", { preset });
  }

  /**
   * With a default that is not in its own config, the service would fail at the next boot.
   * @param {{ defaultOptions?: { value: string }[] }} catalog
   */
  #withoutOursAsDefault(catalog) {
    if (!catalog.defaultOptions) return catalog;
    return { ...catalog, defaultOptions: catalog.defaultOptions.filter(({ value }) => !this.#names.includes(value)) };
  }
}
