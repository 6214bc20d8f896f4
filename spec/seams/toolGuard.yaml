seam: toolGuard
doc: Deny a tool call, with the last word. It runs after every preExecute and approval, and must answer at once.
loses: Tool calls are not guarded.
blocks: true
request:
  call: ToolCall
  session: Session
reply:
  deny: {type: string, doc: "If set, the call fails with this reason."}
shapes:
  - name: guard
    ran: true
    service: tools
    register: guard
    send: {call: args.0, session: args.0.agent}
    apply: {result: deny}
    witness:
      - {tool: bash, result: {isError: false}}
proof:
  tool: bash
  args: {command: "true", description: probe}
  reply: {deny: denied-by-contract}
  expect: denied-by-contract
