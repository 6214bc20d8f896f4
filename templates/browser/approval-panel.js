// Shows approvals for this plugin's tools with their lines kept. The stock card runs them together.

const APPROVAL_CSS = `
.dshgen-approval { display: flex; justify-content: center; padding: 8px calc(var(--dsh-composer-side-clearance, 0px) + 16px) 12px; }
.dshgen-approval > section { width: 100%; max-width: var(--dsh-chat-content-width); overflow: hidden; border-radius: 20px;
  border: 1px solid var(--dsw-alias-state-warn-secondary); background: var(--dsw-specific-input-major); box-shadow: var(--dsw-shadow-lv2); }
.dshgen-approval header { padding: 10px 16px; font-size: 13px; line-height: 18px;
  color: var(--dsw-alias-state-warn-primary); background: var(--dsw-alias-state-warn-tertiary); }
.dshgen-approval pre { margin: 0; padding: 12px 16px 0; max-height: 50vh; overflow-y: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  font: 12.5px/19px var(--ds-font-family-code, monospace), monospace; color: var(--dsw-alias-label-primary); }
.dshgen-approval pre span { display: block; min-height: 19px; padding-left: 8ch; text-indent: -8ch; }
.dshgen-approval footer { display: flex; justify-content: flex-end; gap: 8px; padding: 14px 16px; }
.dshgen-approval button { height: 36px; padding: 0 16px; border-radius: 18px; font: inherit; font-size: 14px; cursor: pointer;
  border: 1px solid var(--dsw-alias-border-l2); color: var(--dsw-alias-label-primary); background: none; }
.dshgen-approval button:last-child { border-color: transparent; color: var(--dsw-alias-bg-layer-3); background: var(--dsw-alias-label-primary); }
.dshgen-approval button:disabled { opacity: .4; cursor: default; }
.dshgen-approval :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
`;

export const approvalPanel = {
  needs: ["slots"],
  /** @param {import("./client.js").Page} page */
  mount({ React, plugin, addStyle, fill }) {
    const h = React.createElement;

    /** @param {{ matched: any }} props */
    function Panel({ matched: request }) {
      const { approvalId, toolName, reason } = request.payload;
      const [answered, setAnswered] = React.useState(null);
      /** @type {(label: string, outcome: string) => unknown} */
      const button = (label, outcome) => {
        const onClick = async () => {
          setAnswered(approvalId);
          try {
            await request.respond({ ok: true, value: { sessionId: request.sessionId, approvalId, outcome } });
          } catch {
            setAnswered(null);
          }
        };
        return h("button", { type: "button", disabled: answered === approvalId, onClick }, label);
      };
      // Each line hangs, so that the wrapped rest of a long one cannot pose as a line of its own.
      const lines = reason.split("\n").map((/** @type {string} */ line) => h("span", null, line));
      return h(
        "div",
        { className: "dshgen-approval" },
        h(
          "section",
          { role: "group", "aria-label": `Approval for ${toolName}` },
          h("header", null, `${toolName} is waiting for your approval`),
          h("pre", { tabIndex: 0 }, ...lines),
          h("footer", null, button("Reject", "rejected"), button("Allow", "allowed-once")),
        ),
      );
    }

    /** @param {any} request Anything unfamiliar is left to the stock card. */
    const ours = (request) =>
      request?.kind === "approval" &&
      plugin.tools.includes(request.payload?.toolName) &&
      typeof request.payload.reason === "string" &&
      typeof request.respond === "function";
    /** @param {any} state */
    const select = (state) => state?.interactions?.find?.(ours) ?? null;

    addStyle(APPROVAL_CSS);
    const slot = { name: "conversation.composer", priority: 0.5, select };
    fill(slot, Panel);
  },
};
