// What a plugin's browser half can ask of it.
// Until 0.1.7 any program on the machine can ask too, even a sandboxed one, so an answer must never grant anything.

/** @typedef {(input: any) => unknown} Method */

export class Channel {
  /** @type {Map<string, Method>} */
  #methods = new Map();

  /**
   * Offers a method for as long as ctx lives.
   * @param {any} ctx
   * @param {string} name
   * @param {Method} method
   */
  offer(ctx, name, method) {
    ctx.effect(() => {
      this.#methods.set(name, method);
      return () => {
        if (this.#methods.get(name) === method) this.#methods.delete(name);
      };
    });
  }

  /**
   * @param {string} name
   * @param {unknown} [input]
   */
  async answer(name, input) {
    const method = this.#methods.get(name);
    if (!method) throw new Error(`there is no method ${JSON.stringify(name)}`);
    return await method(input);
  }
}
