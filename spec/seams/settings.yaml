seam: settings
doc: Let the config fields marked live be edited while the harness runs, in a settings card or in a file. That is settings.yaml, under the row id, and from 0.1.7 the row in the profile's cordis.patch.yml.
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
