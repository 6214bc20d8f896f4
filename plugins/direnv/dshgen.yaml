# yaml-language-server: $schema=../../docs/dshgen.schema.json
version: 1

package:
  name: dsh-direnv
  version: 0.1.0
  description: Gives each of the agent's commands the environment of its directory's .envrc.
  license: MIT

id: direnv

# The options that decide what runs where are not live, so that nothing short of the patch file can change them.
config:
  enabled:
    type: boolean
    default: true
    live: true
    doc: When off, commands get the stock environment and direnv is never run.
  executable:
    type: string
    default: direnv
    doc: The direnv program, as a name on PATH or an absolute path.
  evaluate:
    type: {enum: [sandbox, host]}
    default: sandbox
    doc: Where an approved .envrc runs. With host, the agent can run code outside the sandbox by editing a file that it sources.
  probeTimeoutMs:
    type: integer
    default: 10000
    min: 1
    max: 86400000
    live: true
    doc: How long one evaluation may take before it is killed, in milliseconds.
  notifyOnBlocked:
    type: boolean
    default: true
    live: true
    doc: Add a notice to a command's result when its .envrc is blocked, denied or did not load in full.
  restrictAllowToWorkspace:
    type: boolean
    default: true
    doc: Let direnv_allow name only files inside the session's workspace.
  followWorkdir:
    type: boolean
    default: true
    live: true
    doc: Choose the .envrc by the command's own directory. When off, the session's directory decides.
  cache:
    type: boolean
    default: true
    live: true
    doc: Reuse an evaluation until one of its inputs changes. When off, every command evaluates again.
  previewBytes:
    type: integer
    default: 2048
    min: 0
    live: true
    doc: How much of a file the approval prompt shows. With 0 it shows only the size and the hash. The web UI can open the rest.
  sessionContext:
    type: boolean
    default: true
    live: true
    doc: Tell the model the state of the .envrc and the names of its variables, never their values.

seams: [shellEnv, sessionStart, promptContext]

calls: [askApproval, confineArgv]

tools:
  direnv_allow:
    doc: Ask the user to approve a blocked .envrc, so that commands get its environment. The user is shown the file, and decides.
    params:
      path: {type: string, required: true, doc: "The .envrc, as the notice names it."}
      reason: {type: string, doc: One sentence for the user on why it is needed.}
  direnv_reload:
    doc: >-
      Evaluate an approved .envrc again, and report which variable names were added or removed. Edits to the files that direnv
      watches apply by themselves, so this is for other inputs, for a timeout, or for a load that the sandbox got in the way of.
    params:
      directory: {type: string, doc: "Whose .envrc to evaluate. By default the session's, and any others in the workspace that have been loaded."}
      timeoutMs: {type: integer, min: 1, max: 86400000, doc: "How long it may take, for a slow first load such as a Nix flake."}
      unconfined: {type: boolean, doc: Ask the user to let it run once outside the sandbox.}

commands:
  direnv:
    doc: Show which .envrc applies and what it sets, or evaluate it again
    hint: "[reload]"
