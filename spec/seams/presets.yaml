seam: presets
doc: Add permission presets to the picker, after the stock ones. It is asked at the start and after each change of config.
loses: The plugin's presets are not offered.
blocks: true
browser: preset-rows
request: {}
reply:
  presets: {list: Preset}
shapes:
  - name: catalog
    since: 0.1.7
    needs: [permissionPresets.presets, permissionPresets.set, permissionPresets.emitCatalogChanged, sessions.list]
    adapter: presets
  - name: table
    ran: true
    needs: [permissionPresets.presets, permissionPresets.set, sessions.list]
    adapter: presets
proof:
  command: /permission contract-probe
  reply: {presets: [{name: contract-probe, sandbox: read-only, approval: ask}]}
  expect: preset contract-probe
