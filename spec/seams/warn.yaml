call: warn
doc: Warn the user, on the page and on the harness's stderr. The same text is shown once, and leaves the page when the config changes. It does not wait, so any handler may use it.
loses: The plugin's warnings are not shown.
blocks: false
request:
  text: {type: string, required: true}
shapes:
  - name: stderr
    ran: true
    service: $plugin
    invoke: warn
    args: [request.text]
proof:
  request: {text: warned-by-contract}
  expect: warned-by-contract
