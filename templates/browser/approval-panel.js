// Shows an approval for one of the plugin's tools with its lines kept. The stock card runs them together.

import { poll } from "./channel.js";
import { DOUBLE_CLICK_MS, dropRepeatsOf } from "./repeats.js";

/**
 * @typedef {import("./channel.js").Ask} Ask
 * @typedef {"allowed-once" | "rejected"} Outcome
 *
 * @typedef {object} Approval
 * @property {string} sessionId
 * @property {string} callId
 * @property {string} toolName
 * @property {string} reason
 * @property {(outcome: Outcome) => Promise<unknown>} answer Rejects if the answer did not arrive.
 */

const ASK_AGAIN_MS = 2000;

/** @param {any} React */
export function createApprovalPanel(React) {
  const h = React.createElement;

  /** False at first, when a click can only have been meant for what was there before. */
  function useHasBeenSeen() {
    const [seen, setSeen] = React.useState(false);
    React.useEffect(() => {
      const timer = setTimeout(() => setSeen(true), DOUBLE_CLICK_MS);
      return () => clearTimeout(timer);
    }, []);
    return seen;
  }

  /**
   * @param {Approval} approval
   * @param {Ask} ask
   * @returns {string | undefined} The whole text, if the reason was cut short.
   */
  function useFullText({ sessionId, callId, reason }, ask) {
    const [prompts, setPrompts] = /** @type {[any[] | undefined, Function]} */ (React.useState());
    const fetchPrompts = async () => setPrompts(await ask("cutPrompts", { sessionId, callId }).catch(() => undefined));
    React.useEffect(() => (prompts ? undefined : poll(fetchPrompts, ASK_AGAIN_MS)), [prompts]);
    return prompts?.find((prompt) => prompt.reason === reason)?.full;
  }

  /** @param {{ approval: Approval, ask: Ask }} props */
  return function ApprovalPanel({ approval, ask }) {
    const [sending, setSending] = React.useState(false);
    const [failure, setFailure] = React.useState("");
    const [expanded, setExpanded] = React.useState(false);
    const hasBeenSeen = useHasBeenSeen();
    const fullText = useFullText(approval, ask);
    const frame = React.useRef();
    React.useEffect(() => takeFocus(frame.current), []);

    /**
     * @param {string} label
     * @param {Outcome} outcome
     */
    function answerButton(label, outcome) {
      /** @param {any} event */
      const onClick = async (event) => {
        // The next request may get the stock card, which takes a click at once.
        dropRepeatsOf(event.nativeEvent, true);
        setSending(true);
        setFailure("");
        try {
          await approval.answer(outcome);
        } catch (error) {
          setFailure(`Your answer could not be sent: ${/** @type {Error} */ (error).message}`);
          setSending(false);
          takeFocus(frame.current);
        }
      };
      return h("button", { type: "button", disabled: sending || !hasBeenSeen, onClick }, label);
    }

    const expand = { type: "button", "aria-expanded": expanded, onClick: () => setExpanded(!expanded) };
    const text = expanded ? fullText : approval.reason;
    // Each line hangs, so that the wrapped rest of a long one cannot pose as a line of its own.
    const lines = text?.split("\n").map((line, index) => h("span", { key: index }, line));
    const panel = h(
      "section",
      { ref: frame, tabIndex: -1, role: "group", "aria-label": `Approval for ${approval.toolName}` },
      h("header", null, `${approval.toolName} is waiting for your approval`),
      h("pre", { tabIndex: 0 }, lines),
      failure && h("p", { role: "alert" }, failure),
      h(
        "footer",
        null,
        fullText && h("button", expand, expanded ? "Show less" : "Show in full"),
        answerButton("Reject", "rejected"),
        answerButton("Allow", "allowed-once"),
      ),
    );
    return h("div", { className: "dshgen-approval" }, panel);
  };
}

/**
 * The focus goes to the frame, where no key does anything. It is not taken from a dialog or a field that is in use.
 * @param {HTMLElement | null} frame
 */
function takeFocus(frame) {
  if (!document.activeElement?.closest("dialog, [role=dialog], input")) frame?.focus({ preventScroll: true });
}
