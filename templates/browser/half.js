// The frame of a plugin's browser half. dshgen build joins the files here and the plugin's client.js into one script.

import { createApprovalPanel } from "./approval-panel.js";
import { APPROVAL_NEEDS, placeApprovalPanel, placeSettingsCard, SETTINGS_NEEDS } from "./harness.js";
import { createSettingsCard } from "./settings-card.js";
import { APPROVAL_CSS, CARD_CSS } from "./styles.js";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} id
 * @property {string} description
 * @property {("settings-card" | "approval-panel")[]} parts
 * @property {Record<string, import("../core/schema.js").Schema>} settings
 * @property {string[]} tools
 *
 * @typedef {object} Page
 * @property {any} ctx
 * @property {Manifest} plugin
 * @property {(component: Function, props: object) => unknown} draw Draws nothing if the component throws.
 * @property {(action: () => any) => any} attempt
 */

/**
 * The web UI replaces the whole page when a plugin throws or waits for a service, so nothing here may do either.
 * @param {Manifest} plugin
 * @param {(name: string) => any} pageModule
 */
export function browserHalf(plugin, pageModule) {
  const parts = {
    "settings-card": { needs: SETTINGS_NEEDS, css: CARD_CSS, create: createSettingsCard, place: placeSettingsCard },
    "approval-panel": {
      needs: APPROVAL_NEEDS,
      css: APPROVAL_CSS,
      create: createApprovalPanel,
      place: placeApprovalPanel,
    },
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
   * @param {(typeof parts)[keyof typeof parts]} part
   */
  function mount(ctx, { css, create, place }) {
    const React = pageModule("react");
    addStyle(ctx, css);
    place({ ctx, plugin, attempt, draw: containedDrawing(React) }, create(React));
  }

  return {
    /** @param {any} ctx */
    apply(ctx) {
      for (const name of plugin.parts) {
        /** @param {any} ready */
        const whenReady = (ready) => {
          attempt(() => mount(ready, parts[name]));
        };
        attempt(() => ctx.inject(parts[name].needs, whenReady));
      }
    },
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
  return (component, props) => React.createElement(Contained, null, React.createElement(component, props));
}
