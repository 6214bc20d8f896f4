seam: settings
doc: Let the config fields marked live be edited while the harness runs, in settings.yaml under the row id, or in a card on Settings > Plugins.
loses: Config can be changed only in the patch file.
blocks: false
browser: settings-card
shapes:
  - name: register
    ran: true
    needs: [settings.register, settings.publish]
    adapter: settings
  - name: volatile
    since: 0.1.7
    needs: [settings.configure]
    adapter: settings
proof: {}
