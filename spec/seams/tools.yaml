seam: tools
doc: Offer the tools of the spec's tools section to the model, each as one Go method.
loses: The model is not offered the plugin's tools.
blocks: false
patient: true
shapes:
  - name: register
    ran: true
    needs: [tools.register]
    adapter: tools
proof:
  expect: answered-by-contract
