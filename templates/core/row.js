// A plugin's row in the Cordis loader: edits to it, and its life beyond one mount of the plugin.

/** On a row's entry: what ends the effect that an earlier mount left in force. */
const LINGERING = Symbol.for("dshgen.lingering");

/**
 * Takes each new config of the row in place. The loader would otherwise unload the plugin and mount it again.
 * @param {any} ctx
 * @param {(config: unknown) => void} onEdit
 */
export function takeEditsInPlace(ctx, onEdit) {
  /**
   * @this {any} The row's fiber. A loader that edits volatile fields finds them on its config.
   * @param {unknown} config
   */
  function update(config) {
    this.config = config;
    onEdit(config);
  }
  // Cordis does not remove a listener of this event by itself.
  ctx.effect(() => {
    const remove = ctx.on("internal/update", update);
    return () => void remove();
  });
}

/**
 * Whether the user still wants the row's plugin, mounted or not.
 * @param {any} ctx
 */
export function rowIsEnabled(ctx) {
  const { entry } = ctx.fiber;
  return entry !== undefined && !entry.disabled && entry.parent.tree.store[entry.options.id] === entry;
}

/**
 * Keeps an effect in force until the row is disabled or removed, or the next mount takes over.
 * Some edits of a row still unload its plugin for a moment, and so does the harness's exit.
 * @param {any} ctx
 * @param {(lasting: any) => () => void} start Starts the effect on a context that outlives ctx, and returns what ends it.
 */
export function keepWhileEnabled(ctx, start) {
  const { entry } = ctx.fiber;
  if (!entry) {
    start(ctx);
    return;
  }

  const endEffect = start(entry.ctx);
  entry[LINGERING]?.();
  function endIfUnwanted() {
    if (entry[LINGERING] === end && !entry.fiber?.uid && !rowIsEnabled(ctx)) end();
  }
  // A newer loader does not announce that a row was disabled, and only unloads its plugin.
  ctx.effect(() => endIfUnwanted);
  const stopWatching = entry.ctx.on("loader/partial-dispose", endIfUnwanted);
  function end() {
    endEffect();
    stopWatching();
    delete entry[LINGERING];
  }
  entry[LINGERING] = end;
}

/**
 * Waits until every row has loaded.
 * @param {any} ctx
 * @returns {Promise<boolean>} False if the boot has failed, which the loader reports itself.
 */
export async function rowsHaveLoaded(ctx) {
  try {
    await ctx.get("loader")?.await();
    return true;
  } catch {
    return false;
  }
}
