// One mounted plugin: its config, its seams and its Go half.

import { mkdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { resolveConfig, reviewConfig } from "./config.js";
import { keepWhileEnabled, rowIsEnabled, takeEditsInPlace } from "./row.js";
import { Seam } from "./seam.js";
import { Sidecar } from "./sidecar.js";

/**
 * @typedef {import("./config.js").Problem} Problem
 *
 * @typedef {object} Surroundings
 * @property {import("./types.js").Harness} harness
 * @property {import("../bridge/programs.js").Programs} programs
 * @property {import("./warnings.js").Warnings} warnings
 * @property {import("./channel.js").Channel} channel
 * @property {(row: any) => unknown} readRow Gives the plain values of a row's config, as they are now.
 */

/** What Go sends, besides calls, when the user should know of something. */
const GO_WARNS = "$warn";

export class Plugin {
  #closed = false;
  #row;
  #readRow;
  /** @type {import("./config.js").Settings | undefined} */
  #settings;
  #config;

  /** @type {Set<() => void>} */
  #rowWatchers = new Set();
  /** @type {Set<() => void>} */
  #answerWatchers = new Set();
  /** @type {Set<() => Problem[]>} */
  #reviewers = new Set();

  /**
   * @param {any} ctx
   * @param {import("./types.js").PluginDefinition} definition
   * @param {unknown} row The config of its row.
   * @param {Surroundings} surroundings
   */
  constructor(ctx, definition, row, { harness, programs, warnings, channel, readRow }) {
    this.ctx = ctx;
    this.definition = definition;
    this.harness = harness;
    this.programs = programs;
    this.warnings = warnings;
    this.channel = channel;
    this.#row = row;
    this.#readRow = readRow;
    this.#config = resolveConfig(definition, this.row);

    this.seams = definition.seams.map((seam) => new Seam(this, seam));
    this.sidecar = new Sidecar({
      programs,
      warnings,
      guards: this.#guards,
      onChange: () => this.answersChanged(),
      host: {
        answer: (call) => this.#answer(call),
        isImmediate: (method) => method === GO_WARNS || this.#seam(method)?.isImmediate === true,
      },
    });
  }

  get closed() {
    return this.#closed;
  }

  /** The config of the plugin's row, without the user's settings. */
  get row() {
    return this.#readRow(this.#row);
  }

  get config() {
    return this.#config;
  }

  /** @returns {import("./config.js").Review} What a settings card shows. */
  review() {
    const reviewed = [...this.#reviewers].flatMap((review) => review());
    const { values, written, problems } = reviewConfig(this.definition, this.row, this.#config, this.#settings);
    return { values, written, problems: [...this.sidecar.problems, ...problems, ...reviewed] };
  }

  /** Attaches the seams, and waits a moment for the Go half. Calls that come meanwhile wait for it too. */
  async start() {
    const { ctx } = this;
    if (this.#guards) {
      keepWhileEnabled(ctx, (lasting) => this.harness.gateToolCalls(lasting, () => this.#objection()));
    }
    ctx.effect(() => () => this.#close());
    takeEditsInPlace(ctx, (row) => {
      this.#row = row;
      this.rowChanged();
    });

    this.seamsChanged();
    this.sidecar.configure(this.#config);
    this.sidecar.start();
    for (const seam of this.seams) seam.mount();
    await this.sidecar.settled();
  }

  /** @param {import("./config.js").Settings} settings */
  applySettings(settings) {
    this.#settings = settings;
    this.#reconfigure();
  }

  rowChanged() {
    for (const watcher of this.#rowWatchers) watcher();
    this.#reconfigure();
  }

  seamsChanged() {
    const detached = this.seams.filter((seam) => seam.detached);
    this.sidecar.announceDetached(detached.map((seam) => seam.name));
  }

  answersChanged() {
    if (this.#closed) return;
    for (const watcher of this.#answerWatchers) watcher();
  }

  /**
   * Calls watcher when the row is edited, before that takes effect, for as long as ctx lives.
   * @param {any} ctx
   * @param {() => void} watcher
   */
  watchRow(ctx, watcher) {
    keepIn(this.#rowWatchers, ctx, watcher);
  }

  /**
   * Calls watcher whenever Go's answers may have changed, for as long as ctx lives.
   * @param {any} ctx
   * @param {() => void} watcher
   */
  watchAnswers(ctx, watcher) {
    keepIn(this.#answerWatchers, ctx, watcher);
    if (this.sidecar.isAvailable) watcher();
  }

  /**
   * What the catalog's seams reach as the service $plugin.
   * @param {any} ctx
   */
  ownService(ctx) {
    return {
      /** @param {string} text */
      warn: (text) => this.warnings.advise(text),
      /** @param {string} text */
      withdrawWarning: (text) => this.warnings.withdraw(text),
      /** @param {() => Problem[]} reviewer */
      reviewSettings: (reviewer) => keepIn(this.#reviewers, ctx, reviewer),
      dataDir: () => {
        const path = this.harness.homePath("plugin-data", this.definition.id);
        mkdirSync(path, { recursive: true, mode: 0o700 });
        return path;
      },
    };
  }

  get #guards() {
    return this.seams.some((seam) => seam.refuses);
  }

  /** A seam that is not attached cannot refuse for itself. */
  #objection() {
    if (this.#closed && !rowIsEnabled(this.ctx)) return undefined;
    const absent = this.seams.find((seam) => seam.refuses && (seam.detached || this.#closed));
    return absent?.refusal("it is not attached");
  }

  #reconfigure() {
    const config = resolveConfig(this.definition, this.row, this.#settings);
    if (isDeepStrictEqual(config, this.#config)) return;
    this.#config = config;
    // An edit that does not parse leaves the earlier settings in force, and the user has heard all about those.
    if (!this.#settings?.stale) this.warnings.forgetAdvice();
    this.sidecar.configure(config);
  }

  /** @param {string} name */
  #seam(name) {
    return this.seams.find((seam) => seam.name === name);
  }

  /** @param {import("../bridge/connection.js").Call} call */
  #answer({ method, input, session, scope, awaited }) {
    if (method === GO_WARNS) return this.warnings.fault(String(input));
    const seam = this.#seam(method);
    if (!seam) throw new Error(`the plugin does not declare ${method}`);
    return seam.serve(input, { ...scope, agent: scope?.agent ?? session, unattended: !awaited });
  }

  async #close() {
    this.#closed = true;
    await Promise.all(this.seams.map((seam) => seam.drain()));
    await this.sidecar.stop();
  }
}

/**
 * @template T
 * @param {Set<T>} set
 * @param {any} ctx It stays in the set for as long as this lives.
 * @param {T} member
 */
function keepIn(set, ctx, member) {
  ctx.effect(() => {
    set.add(member);
    return () => set.delete(member);
  });
}
