seam: promptContext
doc: Tell the model about the present state of things, next to the sandbox policy. It is asked before each model step, and must answer at once.
loses: The model is not given the plugin's context.
request:
  session: Session
reply:
  text: {type: string, doc: "Sent as it is, braces included."}
shapes:
  - name: named-order
    since: 0.1.7
    needs: [systemPrompt.context, systemPrompt.variable, systemPrompt.getContextOrder]
    adapter: prompt-context
  - name: fixed-order
    ran: true
    needs: [systemPrompt.context, systemPrompt.variable]
    adapter: prompt-context
proof:
  reply: {text: "context with {{braces}}"}
  expect: "context with {{braces}}"
