seam: approvalRequest
doc: Answer a request for approval in the user's place (approval/request).
loses: Every request goes to the user.
blocks: false
patient: true # Go may be asking a person some other way.
request:
  toolName: string
  reason: {type: string, required: false}
  session: Session
reply:
  outcome: {type: Outcome, doc: "If unset, the request goes on to the user."}
shapes:
  - name: waterfall
    ran: true
    needs: [approval]
    waterfall: approval/request
    send: {toolName: args.0.toolName, reason: args.0.reason, session: args.0.agent}
    signal: args.0.signal
    apply: {result: outcome}
proof:
  tool: bash
  args: {command: echo approved-by-contract, description: probe, sandbox_permissions: danger-full-access, justification: probe}
  reply: {outcome: allowed-once}
  expect: approved-by-contract
