call: dataDir
doc: Get a folder of the plugin's own, which outlasts restarts and upgrades. It is plugin-data/ID in the harness home, and is created if need be. Any code may ask, a blocking seam's too.
loses: The plugin has nowhere to keep its data.
blocks: false
request: {}
reply:
  path: string
shapes:
  - name: home
    ran: true
    service: $plugin
    invoke: dataDir
    return: {path: result}
proof:
  request: {}
  expect: /plugin-data/
