// The frame of a plugin's browser half. dshgen build joins the files here and the plugin's client.js into one script.

import { createApprovalPanel } from "./approval-panel.js";
import { channelTo } from "./channel.js";
import { NEEDS, placeApprovalPanel, placeSettingsCard, placeWarnings } from "./harness.js";
import { createSettingsCard } from "./settings-card.js";
import { APPROVAL_CSS, CARD_CSS, PRESET_ROWS_CSS, WARNINGS_CSS } from "./styles.js";
import { createWarnings } from "./warnings.js";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} id
 * @property {string} description
 * @property {string[]} parts
 * @property {Record<string, import("../core/schema.js").Schema>} settings
 * @property {string[]} tools
 *
 * @typedef {object} Page
 * @property {any} ctx
 * @property {Manifest} plugin
 * @property {import("./channel.js").Ask} ask
 * @property {(component: Function, props: any) => unknown} draw Draws nothing if the component throws.
 * @property {(action: () => any) => any} attempt
 * @property {(service: string, action: (page: Page) => void) => void} whenThereIs
 *
 * @typedef {{ css: string, mount?: (page: Page, React: any) => void }} Part
 */

/**
 * The web UI replaces the whole page when a plugin throws or waits for a service, so nothing here may do either.
 * @param {Manifest} plugin
 * @param {(name: string) => any} pageModule
 */
export function browserHalf(plugin, pageModule) {
  /** @type {Record<string, Part>} */
  const parts = {
    warnings: { css: WARNINGS_CSS, mount: (page, React) => placeWarnings(page, createWarnings(React)) },
    "settings-card": { css: CARD_CSS, mount: (page, React) => placeSettingsCard(page, createSettingsCard(React)) },
    "approval-panel": {
      css: APPROVAL_CSS,
      mount: (page, React) => placeApprovalPanel(page, createApprovalPanel(React)),
    },
    "preset-rows": { css: PRESET_ROWS_CSS },
  };

  /** @param {() => any} action */
  function attempt(action) {
    try {
      return action();
    } catch (error) {
      console.warn(`[${plugin.name}] part of its UI is left out:`, error);
      return () => {};
    }
  }

  /**
   * @param {any} ctx
   * @param {any} React
   * @returns {Page}
   */
  function pageOn(ctx, React) {
    /** @type {Page["whenThereIs"]} */
    const whenThereIs = (service, action) => {
      ctx.inject([service], (/** @type {any} */ ready) => void attempt(() => action(pageOn(ready, React))));
    };
    return { ctx, plugin, attempt, whenThereIs, ask: channelTo(plugin.id), draw: containedDrawing(React) };
  }

  /** @param {any} ctx */
  function mountParts(ctx) {
    const React = pageModule("react");
    for (const name of plugin.parts) {
      pageOn(ctx, React).whenThereIs("slots", (page) => {
        addStyle(page.ctx, parts[name].css);
        parts[name].mount?.(page, React);
      });
    }
  }

  return {
    /** @param {any} ctx */
    apply: (ctx) => void attempt(() => mountParts(ctx)),
    needs: Object.fromEntries(Object.entries(NEEDS).filter(([name]) => plugin.parts.includes(name))),
  };
}

/**
 * @param {any} ctx
 * @param {string} css
 */
function addStyle(ctx, css) {
  const style = document.createElement("style");
  style.textContent = css;
  ctx.effect(() => {
    document.head.append(style);
    return () => style.remove();
  });
}

/**
 * @param {any} React
 * @returns {Page["draw"]}
 */
function containedDrawing(React) {
  class Contained extends React.Component {
    state = { failed: false };

    static getDerivedStateFromError() {
      return { failed: true };
    }

    render() {
      return this.state.failed ? null : this.props.children;
    }
  }
  const h = React.createElement;
  return (component, props) => h(Contained, { key: props.key }, h(component, props));
}
