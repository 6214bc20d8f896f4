seam: settingsReview
doc: Say what is wrong with the current live settings, for the settings card to show. It is asked every second while the card is open, and must answer at once.
loses: The settings card does not show why a value is ignored.
blocks: true
request: {}
reply:
  problems: {list: SettingProblem}
shapes:
  - name: channel
    ran: true
    service: $plugin
    register: reviewSettings
    default: []
    apply: {result: problems}
proof:
  settings: {}
  reply: {problems: [{field: probe, reason: flagged-by-contract}]}
  expect: flagged-by-contract
