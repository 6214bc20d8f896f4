call: askApproval
doc: Ask the user to approve something, from inside one of the plugin's tools. The web UI shows the text in monospace with its lines kept. It is stored in the session log.
loses: Whatever needs approval is refused.
blocks: false
during: tool
browser: approval-panel
request:
  reason: {type: string, required: true}
  full: {type: string, doc: "If the reason is cut short, the whole of it. The web UI offers to show this instead, and it is not stored."}
reply:
  outcome: Outcome
  forbidden: {type: boolean, doc: "The session's policy forbids asking, so nobody was asked."}
shapes:
  - name: request
    ran: true
    needs: [approval.overrideOf, approval.request]
    adapter: ask-approval
proof:
  request: {reason: probe}
  expect: allowed-once
