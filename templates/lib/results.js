// Edits the text of tool results in the tools/post-execute waterfall.

// The web UI reads a command's status from the end of its result, so additions go above these lines.
const STATUS_LINE = /\n\[(?:exit code: \d+|killed by signal: [^\]\n]+)\]$/;

/**
 * @param {any} ctx
 * @param {(exec: any, text: string, isError: boolean) => string | Promise<string>} edit
 * @param {{ prepend?: boolean }} [options] Prepended, it sees what the other listeners have made of the result.
 */
export function editResults(ctx, edit, options) {
  /** @type {(exec: any, result: any, next: () => Promise<any>) => Promise<any>} */
  const listener = async (exec, result, next) => {
    const { value, ...decision } = await next();
    const blocked = decision.kind === "block";
    // A replaced value has not been rendered yet.
    const unrendered = value === undefined ? undefined : [{ type: "text", text: JSON.stringify(value) }];
    /** @type {any[]} */
    const content = decision.feedback ?? decision.content ?? unrendered ?? result.content;
    const texts = content.filter((block) => block.type === "text");
    const text = texts.map((block) => block.text).join("\n");

    const edited = await edit(exec, text, blocked || result.isError === true);
    if (edited === text) return unrendered ? { ...decision, value } : decision;
    const blocks = [{ type: "text", text: edited }, ...content.filter((block) => block.type !== "text")];
    return { ...decision, [blocked ? "feedback" : "content"]: blocks };
  };
  ctx.on("tools/post-execute", listener, options);
}

/**
 * @param {string} text
 * @param {string} addition
 */
export function appendLine(text, addition) {
  const status = STATUS_LINE.exec(text)?.[0] ?? "";
  return `${text.slice(0, text.length - status.length).replace(/\n$/, "")}\n${addition}${status}`;
}

/**
 * Returns a function that adds a notice to an agent's next tool result.
 * @param {any} ctx
 * @returns {(agent: any, notice: string) => void}
 */
export function noticeBoard(ctx) {
  /** @type {WeakMap<object, Set<string>>} */
  const waiting = new WeakMap();
  editResults(ctx, (exec, text) => {
    const notices = waiting.get(exec.agent?.session);
    waiting.delete(exec.agent?.session);
    return notices ? appendLine(text, [...notices].join("\n")) : text;
  });
  return ({ session }, notice) => {
    waiting.set(session, (waiting.get(session) ?? new Set()).add(notice));
  };
}
