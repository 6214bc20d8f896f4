seam: commands
doc: Offer the slash commands of the spec's commands section to the person, each as one Go method. Only the first line of a result shows until it is clicked.
loses: The plugin's slash commands are missing.
blocks: false
patient: true
shapes:
  - name: register
    ran: true
    needs: [commands.register]
    adapter: commands
proof:
  expect: answered-by-contract
