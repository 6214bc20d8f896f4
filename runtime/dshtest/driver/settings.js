// The driver's orders about settings.yaml, which from 0.1.7 is only imported once into the rows of the profile's patch.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ fields: object, form: { ns: string, base?: object, user: object } }} Section */

/** @param {any} ctx */
export function settingsOrders(ctx) {
  return {
    settingsLiveInRows() {
      const settings = ctx.get("settings");
      return Boolean(settings?.replace && !settings.register);
    },

    /** @param {{ text: string }} file */
    async awaitSettings({ text }) {
      // A file that the harness cannot parse is never taken, so this gives up quietly.
      for (let tries = 0; tries < 200 && ctx.get("settings").text !== text; tries++) await sleep(20);
    },

    /** @param {{ text: string }} file The import writes to the patch, and must be over before the kit writes there. */
    async awaitImport({ text }) {
      /** @param {Section} section */
      const isImported = ({ fields, form }) => Object.keys(fields).every((name) => name in form.user);
      // A section that the harness refuses is never taken either.
      for (let tries = 0; tries < 200 && !sectionsOf(ctx, text).every(isImported); tries++) await sleep(20);
    },

    /** @param {{ text: string }} file */
    parseSettings({ text }) {
      const entries = [...ctx.get("loader").entries()];
      return sectionsOf(ctx, text).map(({ fields, form }) => {
        const config = entries.find(({ options }) => options.id === form.ns).options.config ?? {};
        const notSetByUser = Object.entries(config).filter(([name]) => !(name in form.user));
        return { id: form.ns, fields, row: { ...form.base, ...Object.fromEntries(notSetByUser) } };
      });
    },
  };
}

/**
 * Like the harness, it passes over a section that is for no row.
 * @param {any} ctx
 * @param {string} text
 * @returns {Section[]}
 */
function sectionsOf(ctx, text) {
  const readerOfPatches = createRequire(ctx.baseUrl).resolve("@deepseek-ai/cordis-plugin-include");
  const document = createRequire(readerOfPatches)("js-yaml").load(text) ?? {};
  /** @type {Section["form"][]} */
  const forms = ctx.get("settings").describe();
  return forms.filter(({ ns }) => document[ns]).map((form) => ({ fields: document[form.ns], form }));
}
