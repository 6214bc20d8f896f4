// The driver's orders about settings.yaml, which from 0.1.7 is only imported once into the rows of the profile's patch.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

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

    /** @param {{ file: string }} order The import writes to the patch, and must not undo what the kit writes there. */
    async awaitImport({ file }) {
      for (let tries = 0; tries < 200 && existsSync(file); tries++) await sleep(20);
    },

    /**
     * @param {{ text: string }} file
     * @returns {Record<string, { fields: unknown, row: unknown }>} Each section, with the config that its row has now.
     */
    parseSettings({ text }) {
      const launcher = createRequire(ctx.baseUrl).resolve("@deepseek-ai/cordis-plugin-include");
      const document = createRequire(launcher)("js-yaml").load(text) ?? {};
      const entries = [...ctx.get("loader").entries()];
      const sections = Object.entries(document).map(([id, fields]) => {
        const entry = entries.find(({ options }) => options.id === id);
        if (!entry)
          throw new Error(`on this harness each section of the settings must be a row's id, and ${id} is none`);
        return [id, { fields, row: entry.options.config }];
      });
      return Object.fromEntries(sections);
    },
  };
}
