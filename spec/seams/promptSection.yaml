seam: promptSection
doc: Add a section to the system prompt. It is asked before each model step, and must answer at once. Text that changes spoils the provider's prompt cache, and belongs in promptContext.
loses: The system prompt lacks the plugin's section.
blocks: true
options:
  order: {type: integer, default: 9500, doc: Sections are joined in rising order. The default follows the stock tools' sections.}
request:
  session: Session
reply:
  text: {type: string, doc: "Sent as it is, braces included."}
shapes:
  - name: section
    ran: true
    prompt: section
    order: options.order
    send: {session: agent}
    apply: {result: text}
proof:
  reply: {text: "section with {{braces}}"}
  expect: "section with {{braces}}"
