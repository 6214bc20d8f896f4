// Shows the plugin's warnings above the page, each until it is over or dismissed.

import { poll } from "./channel.js";
import { dropRepeatsOf } from "./repeats.js";

/** @typedef {import("../core/warnings.js").Shown} Warning */

const WARNINGS_POLL_MS = 2000;

/** @param {any} React */
export function createWarnings(React) {
  const h = React.createElement;

  /** @param {{ plugin: import("./half.js").Manifest, ask: import("./channel.js").Ask }} props */
  return function Warnings({ plugin, ask }) {
    const storageKey = `dshgen.dismissed.v1.${plugin.id}`;
    const [warnings, setWarnings] = /** @type {[Warning[], Function]} */ (React.useState([]));
    // Without an answer, none of them is known to hold.
    const refresh = async () => setWarnings(await ask("warnings").catch(() => []));
    React.useEffect(() => poll(refresh, WARNINGS_POLL_MS), []);

    const dismissed = warnings.length > 0 ? (localStorage.getItem(storageKey) ?? "") : "";
    const shown = warnings.filter(({ id }) => !dismissed.includes(id));
    if (shown.length === 0) return null;

    /** @param {any} event */
    function dismiss(event) {
      dropRepeatsOf(event.nativeEvent, true);
      localStorage.setItem(storageKey, warnings.map(({ id }) => id).join(" "));
      setWarnings([...warnings]);
    }

    /** @param {Warning} warning */
    const line = ({ id, time, text }) => {
      const clock = new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });
      return h("p", { key: id }, h("time", null, clock), text);
    };
    const button = h("button", { type: "button", onClick: dismiss, "aria-label": `Dismiss ${plugin.name}` }, "Dismiss");
    return h(
      "section",
      { className: "dshgen-warnings", "aria-label": `Warnings from ${plugin.name}` },
      h("header", null, h("b", null, plugin.name), button),
      h("div", { role: "alert", tabIndex: 0 }, shown.map(line)),
    );
  };
}
