seam: promptContext
doc: Tell the model about the present state of things, next to the sandbox policy. It is asked before each model step, and must answer at once.
loses: The model is not given the plugin's context.
blocks: true
request:
  session: Session
reply:
  text: {type: string, doc: "Sent as it is, braces included."}
shapes:
  - name: named-order
    since: 0.1.7
    needs: [systemPrompt.getContextOrder]
    prompt: context
    send: {session: agent}
    apply: {result: text}
  - name: fixed-order
    ran: true
    prompt: context
    send: {session: agent}
    apply: {result: text}
proof:
  reply: {text: "context with {{braces}}"}
  expect: "context with {{braces}}"
