call: askApproval
doc: Ask the user to approve something, from inside one of the plugin's tools. The web UI shows the text in monospace with its lines kept. It is stored in the session log.
loses: Whatever needs approval is refused.
blocks: false
during: tool
browser: approval-panel
request:
  reason: {type: string, required: true}
reply:
  outcome: Outcome
  forbidden: {type: boolean, doc: "The session's policy forbids asking, so nobody was asked."}
shapes:
  - name: request
    ran: true
    needs: [approval.overrideOf]
    # Also when the policy forbids asking: the harness then rejects at once, and its audit trail stays whole.
    service: approval
    invoke: request
    args:
      - {agent: agent, toolName: tool.name, callId: tool.callId, reason: request.reason, signal: signal}
    return: {outcome: result, forbidden: permissions.neverAsks}
proof:
  request: {reason: probe}
  expect: allowed-once
