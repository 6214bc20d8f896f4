// Shows an approval for one of the plugin's tools with its lines kept. The stock card runs them together.

/**
 * @typedef {object} Approval
 * @property {string} id
 * @property {string} toolName
 * @property {string} reason
 * @property {(outcome: "allowed-once" | "rejected") => Promise<unknown>} answer
 */

/** @param {any} React */
export function createApprovalPanel(React) {
  const h = React.createElement;

  /** @param {{ approval: Approval }} props */
  return function ApprovalPanel({ approval }) {
    const [answeredId, setAnsweredId] = React.useState(null);

    /**
     * @param {string} label
     * @param {"allowed-once" | "rejected"} outcome
     */
    function button(label, outcome) {
      const onClick = async () => {
        setAnsweredId(approval.id);
        try {
          await approval.answer(outcome);
        } catch {
          setAnsweredId(null);
        }
      };
      return h("button", { type: "button", disabled: answeredId === approval.id, onClick }, label);
    }

    // Each line hangs, so that the wrapped rest of a long one cannot pose as a line of its own.
    const lines = approval.reason.split("\n").map((line) => h("span", null, line));
    const panel = h(
      "section",
      { role: "group", "aria-label": `Approval for ${approval.toolName}` },
      h("header", null, `${approval.toolName} is waiting for your approval`),
      h("pre", { tabIndex: 0 }, ...lines),
      h("footer", null, button("Reject", "rejected"), button("Allow", "allowed-once")),
    );
    return h("div", { className: "dshgen-approval" }, panel);
  };
}
