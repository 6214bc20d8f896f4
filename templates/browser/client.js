// The frame of a plugin's browser half. dshgen joins it with the other files here into one classic script.

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} id
 * @property {string} description
 * @property {Record<string, import("../lib/schema.js").Schema>} settings
 * @property {string[]} tools
 *
 * @typedef {object} Page
 * @property {any} ctx
 * @property {any} React
 * @property {Manifest} plugin
 * @property {(css: string) => void} addStyle
 * @property {(slot: object & { name: string }, component: (props: any) => unknown) => void} fill
 */

/**
 * The web UI replaces the whole page when a plugin throws or waits for a service, so nothing here may do either.
 * @param {Manifest} plugin
 * @param {{ needs: string[], mount: (page: Page) => void }[]} parts
 */
export function load(plugin, parts) {
  /** @param {() => any} action */
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      console.warn(`[${plugin.name}] part of its UI is left out:`, error);
      return () => {};
    }
  };

  /** @type {(ctx: any, React: any) => Page} */
  const pageOf = (ctx, React) => {
    class Contained extends React.Component {
      state = { failed: false };
      static getDerivedStateFromError = () => ({ failed: true });
      render() {
        return this.state.failed ? null : this.props.children;
      }
    }
    return {
      ctx,
      React,
      plugin,
      addStyle(css) {
        const style = Object.assign(document.createElement("style"), { textContent: css });
        ctx.effect(() => {
          document.head.append(style);
          return () => style.remove();
        });
      },
      fill(slot, component) {
        /** @param {object} props */
        const contained = (props) => React.createElement(Contained, null, React.createElement(component, props));
        ctx.slots.inject(slot.name, () => attempt(() => ctx.slots.register(slot, contained)));
      },
    };
  };

  /** @type {any} */ (window).__ModuleLoader__?.load({
    id: plugin.name,
    factory: (/** @type {(name: string) => any} */ require) => ({
      apply(/** @type {any} */ ctx) {
        for (const { needs, mount } of parts) {
          attempt(() =>
            ctx.inject(needs, (/** @type {any} */ scope) => {
              attempt(() => mount(pageOf(scope, require("react"))));
            }),
          );
        }
      },
    }),
  });
}
