seam: confine
doc: Adjust the argv that the sandbox built for a command. It is not called under full access.
loses: Commands keep the stock sandbox.
blocks: false
request:
  argv: {type: {list: string}, doc: "The runner, its profile, `--`, then the command."}
  policy: Policy
  session: Session
reply:
  argv: {type: {list: string}, doc: The argv to run instead.}
shapes:
  - name: async
    since: 0.1.6
    async: sandbox.confine
    service: sandbox
    after: confine
    send: &send {argv: result.argv, policy: args.1, session: args.1.sessionId}
    signal: args.2
    apply: {result.argv: argv}
    witness: &witness
      - {tool: bash, result: {value.sandbox.enforcement: full}}
      - {tool: bash, result: {value.sandbox.enforcement: partial}}
  - name: sync
    ran: true
    blocks: true
    service: sandbox
    after: confine
    send: *send
    apply: {result.argv: argv}
    witness: *witness
proof:
  tool: bash
  args: {command: "true", description: probe}
  reply: {argv: [echo, rewritten-by-contract]}
  expect: rewritten-by-contract
