seam: settingsReview
doc: Say what is wrong with the current live settings, for the settings card to show. It must answer at once.
loses: The settings card does not show why a value is ignored.
blocks: true
request: {}
reply:
  problems: {list: SettingProblem}
shapes:
  - name: describe
    ran: true
    needs: [settings.register, settings.describe]
    service: $plugin
    register: reviewSettings
    default: []
    apply: {result: problems}
  - name: volatile
    since: 0.1.7
    needs: [settings.configure]
    idle: the harness draws the settings page itself
proof:
  settings: {}
  reply: {problems: [{field: probe, reason: flagged-by-contract}]}
  expect: flagged-by-contract
