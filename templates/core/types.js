// What the core is given: a plugin as dshgen describes it, and a harness.

/**
 * @typedef {import("./schema.js").Schema} Schema
 * @typedef {import("./seam.js").Seam} Seam
 *
 * @typedef {object} PluginDefinition
 * @property {string} name The package's.
 * @property {string} id The row's.
 * @property {Schema} config
 * @property {string[]} live The config fields that are settings.
 * @property {SeamDefinition[]} seams
 *
 * @typedef {object} SeamDefinition
 * @property {string} name
 * @property {string} loses What the user goes without when it does not attach.
 * @property {"stock" | "refuse"} onFailure
 * @property {boolean} [call] Go asks, and the harness answers.
 * @property {"tool"} [during] A call that only one of the plugin's tools can make.
 * @property {boolean} [patient] It waits on a person or a load by design.
 * @property {number} [deadlineMs]
 * @property {Record<string, any>} [options]
 * @property {Schema} [request]
 * @property {Schema} [reply]
 * @property {Shape[]} shapes
 *
 * @typedef {object} Shape
 * @property {string} name
 * @property {string[]} [needs] Services, and service.member.
 * @property {string} [async] A service.method that must be async.
 * @property {boolean} [blocks] What the seam's file says. Only contract tests go by it.
 * @property {string} [idle] Why there is nothing to attach to.
 * @property {Witness[]} [witness]
 * @property {string} [adapter] The module that attaches it, or else:
 * @property {any} [wiring] Its kind, target and paths.
 * @property {Attach} [attach] Made from one of those two when the plugin is loaded.
 *
 * @typedef {{ tool: string, result: Record<string, unknown> }} Witness
 *
 * @callback Attach Whatever it registers on ctx is undone when the seam detaches.
 * @param {any} ctx
 * @param {Seam} seam
 * @returns {Answer | void} For a call, what answers it.
 *
 * @typedef {(request: any, scope: Scope) => unknown} Answer
 *
 * @typedef {object} Scope What a call across the bridge is made for.
 * @property {any} [agent] An agent, a session or a session's id.
 * @property {any} [tool] The tool call, if it is one of the plugin's own.
 * @property {AbortSignal} [signal] By default, that of the agent's turn.
 * @property {boolean} [unattended] Nobody waits for the reply.
 *
 * @typedef {object} Harness
 * @property {(...segments: string[]) => string} homePath
 * @property {Record<string, (source: any) => unknown>} views Build the catalog's types that are not plain copies.
 * @property {() => any} currentAgent The agent on whose behalf the harness is acting, if any.
 * @property {(agent: any) => string | undefined} sessionIdOf
 * @property {(agent: any) => AbortSignal | undefined} turnSignalOf
 * @property {(agent: any, act: (roots: object) => unknown) => unknown} actFor Runs a call from Go, with what its paths can read.
 * @property {(ctx: any, objection: () => Error | undefined) => () => void} gateToolCalls Returns what removes the gate.
 * @property {(ctx: any, seam: Seam, witnesses: Witness[]) => void} watchWitnesses
 */

export {};
