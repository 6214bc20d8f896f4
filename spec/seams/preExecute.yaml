seam: preExecute
doc: Allow a tool call, deny it, or have the user asked (tools/pre-execute). Allowing does not overrule another plugin, and does not widen the sandbox.
loses: Tool calls are not reviewed.
blocks: false
refusable: true
request:
  call: ToolCall
  session: Session
reply:
  decision: {enum: [allow, deny, ask]}
  reason: {type: string, doc: "For the model after deny, and for the user with ask."}
shapes:
  - name: waterfall
    ran: true
    needs: [tools]
    adapter: pre-execute
    witness:
      - {tool: bash, result: {isError: false}}
proof:
  tool: bash
  args: {command: "true", description: probe}
  reply: {decision: deny, reason: denied-by-contract}
  expect: denied-by-contract
