import { messageOf } from "../lib/bridge.js";
import { resolveConfig } from "../lib/config.js";
import { wrap } from "../lib/wrap.js";

/** @type {import("../lib/shape.js").Attach} */
export default function settings(ctx, { plugin, shape }) {
  if (shape?.name === "volatile") {
    // The loader updates the row's config in place, and tells only the plugin's own context.
    ctx.effect(() => plugin.ctx.on("loader/volatile-update", () => plugin.reconfigure()));
    plugin.reconfigure();
    return;
  }

  const { id, live } = plugin.definition;
  reportSwallowedFaults(ctx, plugin);
  // A schema that threw would make the harness drop the edit in silence, so this one accepts anything.
  // Its description goes to the browser on every read, and carries what the card should flag.
  const schema = Object.assign((/** @type {object} */ section) => ({ ...section }), {
    toJSON: () => ({
      type: "object",
      dict: Object.fromEntries(live.map((name) => [name, { type: "any" }])),
      problems: [...plugin.config.problems, ...plugin.reviewSettings()],
    }),
  });
  const row = resolveConfig(plugin.definition, plugin.row).value ?? {};
  const base = Object.fromEntries(Object.entries(row).filter(([name]) => live.includes(name)));
  const scope = ctx.settings.register(id, schema, { base });

  // Only what the user overrides is laid over the row, so that a fault in the row is still reported.
  const apply = () => {
    const overridden = Object.entries(scope.get()).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(base[name]),
    );
    plugin.reconfigure(Object.fromEntries(overridden));
  };
  ctx.effect(() => scope.watch(apply));
  apply();
}

/**
 * When it cannot read an edit, the harness keeps the last good values and tells only its log.
 * @param {any} ctx
 * @param {import("../lib/plugin.js").Plugin} plugin
 */
function reportSwallowedFaults(ctx, plugin) {
  if (ctx.settings.parse) {
    wrap(ctx, ctx.settings, "parse", (stock, ...args) => {
      try {
        return stock(...args);
      } catch (error) {
        plugin.advise(`${messageOf(error)}. The earlier settings stay in force.`);
        throw error;
      }
    });
  }
  if (ctx.settings.section) {
    wrap(ctx, ctx.settings, "section", (stock, namespace) => {
      try {
        return stock(namespace);
      } catch (error) {
        if (namespace !== plugin.definition.id) throw error;
        // A section whose last key was deleted is null, and simply overrides nothing.
        if (ctx.settings.document?.[namespace] !== null) plugin.advise(`${messageOf(error)}. It is ignored.`);
        return undefined;
      }
    });
  }
}
