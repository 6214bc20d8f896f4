// Each release's slots and services in the web UI. The components know none of them, and are handed what they show.

import { Settings } from "./settings.js";

/**
 * @typedef {import("./half.js").Page} Page
 * @typedef {import("./settings.js").Form} Form
 * @typedef {import("./approval-panel.js").Approval} Approval
 *
 * @typedef {object} Needs A part needs one of each list, the later release's first. Contract tests look for them.
 * @property {string[]} [slots]
 * @property {string[]} [forms] Services.
 * @property {string[]} [props] What the slot hands to those who would fill it.
 */

const OVERLAY = "shell.overlay";
const COMPOSER = "conversation.composer";
const PACKAGE_PAGE = "plugins.bundle.config";
const LIST_OF_CARDS = "settings.plugin.item";

/** The stock approval card has priority 1, and the lower wins. */
const AHEAD_OF_THE_STOCK_CARD = 0.5;

/** @type {Record<string, (service: any, id: string) => Form>} */
const FORMS = { configForms: configForm, settingsScope: scopedForm };

/** @type {Record<string, Needs>} */
export const NEEDS = {
  warnings: { slots: [OVERLAY] },
  "settings-card": { slots: [PACKAGE_PAGE, LIST_OF_CARDS], forms: Object.keys(FORMS) },
  "approval-panel": { slots: [COMPOSER], props: ["pendingInteraction", "interactions"] },
};

/**
 * @param {Page} page
 * @param {Function} Warnings
 */
export function placeWarnings(page, Warnings) {
  const { plugin, ask } = page;
  fillSlot(page, { name: OVERLAY, id: `dshgen-${plugin.id}` }, () => page.draw(Warnings, { plugin, ask }));
}

/**
 * @param {Page} page
 * @param {Function} Card
 */
export function placeSettingsCard(page, Card) {
  const { plugin, ask } = page;
  /** @type {any} */
  let holder;
  for (const [service, formOf] of Object.entries(FORMS)) {
    page.whenThereIs(service, (ready) => {
      // A release could have both services, and one card is enough.
      if (holder) return;
      holder = ready.ctx;
      ready.ctx.effect(() => () => {
        holder = undefined;
      });
      const settings = new Settings(plugin, formOf(ready.ctx[service], plugin.id), ask);
      // There are no fields without a review, and they must be there when the card opens.
      void settings.refresh();
      /** @param {boolean} hasOwnPage */
      const card = (hasOwnPage) => () => page.draw(Card, { plugin, settings, hasOwnPage });
      fillSlot(ready, { name: PACKAGE_PAGE, key: plugin.name }, card(true));
      fillSlot(ready, { name: LIST_OF_CARDS, key: plugin.id }, card(false));
    });
  }
}

/**
 * @param {Page} page
 * @param {Function} Panel
 */
export function placeApprovalPanel(page, Panel) {
  /** @param {any} request Anything unfamiliar is left to the stock card. */
  const isOurs = (request) => {
    const approval = approvalOf(request);
    return approval !== undefined && page.plugin.tools.includes(approval.toolName);
  };
  /** @param {any} props */
  const select = (props) => [props?.pendingInteraction ?? props?.interactions].flat().find(isOurs) ?? null;
  fillSlot(page, { name: COMPOSER, priority: AHEAD_OF_THE_STOCK_CARD, select }, ({ matched }) =>
    page.draw(Panel, { key: matched.key, approval: approvalOf(matched), ask: page.ask }),
  );
}

/**
 * Waits for the slot, which this release may never have.
 * @param {Page} page
 * @param {{ name: string } & Record<string, unknown>} slot
 * @param {(props: any) => unknown} component
 */
function fillSlot({ ctx, attempt }, slot, component) {
  ctx.slots.inject(slot.name, () => attempt(() => ctx.slots.register(slot, component)));
}

/**
 * @param {any} configForms
 * @param {string} id
 * @returns {Form}
 */
function configForm(configForms, id) {
  const form = configForms.get(id);
  return {
    subscribe: (listener) => form.subscribe(listener),
    snapshot: () => form.getSnapshot(),
    write: (name, value) => (value === undefined ? form.unset(name) : form.set(name, value)),
    refusal: "the harness refused it, as it does when a patch from outside the profile configures this plugin",
  };
}

/**
 * @param {any} settingsScope
 * @param {string} id
 * @returns {Form}
 */
function scopedForm(settingsScope, id) {
  const scope = settingsScope.bind({ namespace: id, decode: (/** @type {unknown} */ value) => value });
  return {
    subscribe: (listener) => scope.subscribe(listener),
    snapshot: () => scope.getSnapshot(),
    async write(name, value) {
      await (value === undefined ? scope.unset(name) : scope.set(name, value));
      // That resolves whatever became of it.
      return JSON.stringify(scope.getSnapshot().user?.[name]) === JSON.stringify(value);
    },
    refusal: "the harness could not update settings.yaml",
  };
}

/**
 * @param {any} request Its methods need it as their this.
 * @returns {Approval | undefined}
 */
function approvalOf(request) {
  if (request?.kind !== "approval") return undefined;
  const { toolName, callId, reason } = request.payload ?? request;
  if (typeof reason !== "string") return undefined;
  const asked = { sessionId: request.sessionId, callId, toolName, reason };
  if (typeof request.answer === "function") return { ...asked, answer: (outcome) => request.answer(outcome) };
  if (typeof request.respond === "function") return { ...asked, answer: (outcome) => respond(request, outcome) };
  return undefined;
}

/**
 * @param {any} request
 * @param {string} outcome
 */
async function respond(request, outcome) {
  const value = { sessionId: request.sessionId, approvalId: request.payload.approvalId, outcome };
  const receipt = await request.respond({ ok: true, value });
  if (!receipt.accepted) throw new Error(`the harness did not accept it (${receipt.reason})`);
}
