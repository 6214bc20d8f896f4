// The driver's order for the contract of a browser half. It reads the scripts that the page would load, so it needs no browser.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { pluginOf } from "./contract.js";

/**
 * @typedef {{ slots?: string[], forms?: string[], props?: string[] }} Needs One of each list.
 * @typedef {{ part: string, slot?: string, form?: string, problem?: string }} Verdict
 */

/** @param {any} ctx */
export function browserOrders(ctx) {
  return {
    /**
     * @param {{ plugin: string }} target
     * @returns {Promise<Verdict[]>}
     */
    async inspectBrowser({ plugin }) {
      const { name } = pluginOf(plugin).definition;
      const scripts = scriptsOfThePage(ctx);
      const own = scripts.get(name);
      if (own === undefined)
        return [{ part: "page", problem: `expected the page to load ${name}, found that it does not` }];
      scripts.delete(name);

      const channelProblem = await whyNoChannel(ctx, plugin);
      return Object.entries(needsOf(own)).map(([part, needs]) => {
        const verdict = { part, ...lookFor(needs, [...scripts.values()]) };
        if (needs.forms) verdict.problem ??= whyNotServed(ctx, plugin);
        verdict.problem ??= channelProblem;
        return verdict;
      });
    },
  };
}

/**
 * @param {any} ctx
 * @returns {Map<string, string>} By package name.
 */
function scriptsOfThePage(ctx) {
  const modules = ctx.get("clientModules");
  const scripts = new Map();
  for (const { id } of modules?.graph().entries ?? []) scripts.set(id, readFileSync(modules.clientPath(id), "utf8"));
  return scripts;
}

/**
 * @param {string} script A generated plugin's.
 * @returns {Record<string, Needs>} By part.
 */
function needsOf(script) {
  let needs = {};
  /** @param {any} module */
  const load = (module) => {
    needs = module.factory().needs;
  };
  runInNewContext(script, { window: { __ModuleLoader__: { load } } });
  return needs;
}

/**
 * @param {Needs} needs
 * @param {string[]} scripts
 * @returns {Omit<Verdict, "part">}
 */
function lookFor({ slots = [], forms, props }, scripts) {
  /** @param {string} pattern */
  const scriptWith = (pattern) => scripts.find((script) => new RegExp(pattern).test(script));
  /** @param {string} name */
  const quoted = (name) => `["'\`]${name.replaceAll(".", "\\.")}["'\`]`;
  // A slot is declared as a key of its owner's children, and a service names itself to its base class.
  const ownerOf = (/** @type {string} */ name) => scriptWith(`${quoted(name)}\\s*:\\s*\\{`);
  const providerOf = (/** @type {string} */ name) => scriptWith(`(super\\(\\w+,\\s*|provide\\()${quoted(name)}`);

  const slot = slots.find(ownerOf);
  const form = forms?.find(providerOf);
  if (!slot) return { form, problem: `expected the slot ${slots.join(" or ")}, found none` };
  if (forms && !form) return { slot, problem: `expected the service ${forms.join(" or ")}, found none` };
  if (props && !props.some((prop) => new RegExp(`\\b${prop}\\s*[:,}]`).test(ownerOf(slot) ?? ""))) {
    return { slot, problem: `expected the slot ${slot} to hand over ${props.join(" or ")}, found neither` };
  }
  return { slot, form };
}

/**
 * @param {any} ctx
 * @param {string} id
 */
function whyNotServed(ctx, id) {
  const sections = ctx.get("settings")?.describe?.() ?? [];
  const isServed = sections.some((/** @type {any} */ { ns }) => ns === id);
  return isServed ? undefined : `expected the harness to serve the settings of ${id}, found that it does not`;
}

/**
 * @param {any} ctx
 * @param {string} id
 */
async function whyNoChannel(ctx, id) {
  const port = ctx.get("webServer")?.port;
  if (!port) return "expected the service webServer, found none";
  const body = JSON.stringify({ method: "warnings" });
  const response = await fetch(`http://127.0.0.1:${port}/dshgen/${id}`, { method: "POST", body });
  const reply = await response.json().catch(() => ({}));
  // Where the harness has a login, the channel answers that it takes one.
  const answered = response.status === 401 ? reply.error : reply.result;
  return answered ? undefined : `expected the plugin's channel to answer, found status ${response.status}`;
}
