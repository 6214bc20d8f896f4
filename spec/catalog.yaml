# The seam that each section of a plugin spec brings with it.
implied: {tools: tools, commands: commands, live: settings}

# Types that any seam may name.
types:
  Session:
    doc: is a conversation as it stands at the moment of the call. It is zero when there is none.
    view: session
    type:
      object:
        id: string
        workspace: {type: string, doc: "The root that the sandbox lets the session write to, by the name that it was opened with. A later harness can move it."}
        directory: {type: string, doc: "Where commands run by default. It is the workspace, unless a later harness has moved it."}
        preset: {type: string, doc: The permission preset that was last recorded.}
        mode: {type: Mode, doc: The standing sandbox mode.}
        subagent: {type: boolean, doc: Whether another session delegated this one.}
        parent: {type: Session, pointer: true, doc: "The session that delegated it, while that is still open."}
  Mode:
    doc: is a sandbox mode.
    type: {enum: [read-only, workspace-write, danger-full-access]}
  Policy:
    doc: is the sandbox policy of one call. Its mode is wider than the session's when the user lets that call out.
    type:
      object:
        mode: Mode
        workspaceRoot: {type: string, doc: The real path of the workspace.}
  ToolCall:
    doc: is a call that the model made.
    type:
      object:
        name: string
        arguments: {type: {map: any}, required: false}
  Outcome:
    doc: is the answer to a request for approval.
    type: {enum: [allowed-once, rejected, cancelled, unavailable]}
  Preset:
    doc: is an entry of the permission picker.
    type:
      object:
        name: {type: string, doc: It must differ from every other preset's.}
        description: {type: string, required: false, doc: The tooltip in the picker.}
        sandbox: Mode
        approval: {enum: [ask, never]}
        insteadOf: {type: string, required: false, doc: New sessions that would start on that preset start on this one.}
  SettingProblem:
    doc: is a reason why a setting does not take effect.
    type:
      object:
        field: string
        item: {type: string, required: false, doc: "In a list, the entry that is meant."}
        reason: string
