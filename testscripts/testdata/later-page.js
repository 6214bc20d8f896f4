// What the page of a later release has in place of rc.8's settings scopes and approval requests.
// It is put in front of the stock scripts that are edited to use it.

globalThis.laterPage ??= {
  /** The form service. It checks values against the row's schema, and tells of each write whether it was taken. */
  configForms(ctx, mirror, scopeFor) {
    const get = (ns) => {
      const scope = scopeFor(ns);
      const mutate = async (ops) => {
        const expectedRevision = scope.getSnapshot().revision;
        const { result } = await ctx.get("connection").api.settings.mutate({ ns, ops, expectedRevision });
        await mirror.load();
        return result.ok;
      };
      return {
        subscribe: (listener) => scope.subscribe(listener),
        getSnapshot: () => scope.getSnapshot(),
        set: (field, value) => mutate([{ op: "set", path: [field], value }]),
        unset: (field) => mutate([{ op: "unset", path: [field] }]),
      };
    };
    return { get };
  },

  Interaction: class Interaction {
    static #known = new WeakMap();
    #request;

    static of(request) {
      if (!request) return undefined;
      if (!Interaction.#known.has(request)) Interaction.#known.set(request, new Interaction(request));
      return Interaction.#known.get(request);
    }

    /** For the stock cards, which are not reshaped. */
    static requestsOf(interaction) {
      return interaction ? [interaction.#request] : [];
    }

    constructor(request) {
      this.#request = request;
      const { toolName, callId, reason } = request.payload;
      const { kind, key, sessionId } = request;
      Object.assign(this, { kind, key, sessionId, toolName, callId, reason, answerable: true });
    }

    async answer(outcome) {
      const { sessionId, payload } = this.#request;
      await this.#request.respond({ ok: true, value: { sessionId, approvalId: payload.approvalId, outcome } });
    }
  },
};
