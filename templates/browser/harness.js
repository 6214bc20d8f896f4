// The web UI's slots and services. The components know none of them, and are handed what they show.

/**
 * @typedef {import("./half.js").Page} Page
 * @typedef {import("./settings-card.js").Form} Form
 * @typedef {import("./approval-panel.js").Approval} Approval
 */

export const SETTINGS_NEEDS = ["slots", "settingsScope", "connection"];
export const APPROVAL_NEEDS = ["slots"];

/** The stock approval card has priority 1, and the lower wins. */
const AHEAD_OF_THE_STOCK_CARD = 0.5;

/**
 * @param {Page} page
 * @param {Function} Card
 */
export function placeSettingsCard(page, Card) {
  const { ctx, plugin } = page;
  const form = settingsForm(ctx, plugin.id);
  fillSlot(page, { name: "settings.plugin.item", key: plugin.id }, () => page.draw(Card, { plugin, form }));
}

/**
 * @param {Page} page
 * @param {Function} Panel
 */
export function placeApprovalPanel(page, Panel) {
  /** @param {any} request Anything unfamiliar is left to the stock card. */
  const isOurs = (request) =>
    request?.kind === "approval" &&
    page.plugin.tools.includes(request.payload?.toolName) &&
    typeof request.payload.reason === "string" &&
    typeof request.respond === "function";
  const slot = {
    name: "conversation.composer",
    priority: AHEAD_OF_THE_STOCK_CARD,
    select: (/** @type {any} */ state) => state?.interactions?.find?.(isOurs) ?? null,
  };
  fillSlot(page, slot, ({ matched }) => page.draw(Panel, { approval: approvalOf(matched) }));
}

/**
 * @param {Page} page
 * @param {{ name: string, key?: string }} slot
 * @param {(props: any) => unknown} component
 */
function fillSlot({ ctx, attempt }, slot, component) {
  ctx.slots.inject(slot.name, () => attempt(() => ctx.slots.register(slot, component)));
}

/**
 * @param {any} ctx
 * @param {string} id
 * @returns {Form}
 */
function settingsForm(ctx, id) {
  const scope = ctx.settingsScope.bind({ namespace: id, decode: (/** @type {unknown} */ value) => value });
  return {
    subscribe: (listener) => scope.subscribe(listener),
    snapshot: () => scope.getSnapshot(),
    reset: (name) => scope.unset(name),
    async save(name, value) {
      await scope.set(name, value);
      // The write resolves even when the host refuses it.
      return JSON.stringify(scope.getSnapshot().user?.[name]) === JSON.stringify(value);
    },
    async problems() {
      const { result } = await ctx.connection.api.settings.describe({});
      const section = result.value.namespaces.find((/** @type {any} */ { ns }) => ns === id);
      return section.schema.problems;
    },
  };
}

/**
 * @param {any} request
 * @returns {Approval}
 */
function approvalOf(request) {
  const { approvalId, toolName, reason } = request.payload;
  return {
    id: approvalId,
    toolName,
    reason,
    answer: (outcome) => request.respond({ ok: true, value: { sessionId: request.sessionId, approvalId, outcome } }),
  };
}
