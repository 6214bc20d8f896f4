call: withdrawWarning
doc: Take a warning off the page, once it is no longer true. It does not wait, so any handler may use it.
loses: The plugin's warnings stay on the page until they are dismissed.
blocks: false
request:
  text: {type: string, required: true, doc: "The text, as it was given to warn."}
shapes:
  - name: page
    ran: true
    service: $plugin
    invoke: withdrawWarning
    args: [request.text]
proof:
  request: {text: warned-by-contract}
