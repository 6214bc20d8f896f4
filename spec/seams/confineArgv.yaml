call: confineArgv
doc: Wrap an argv in the sandbox of the session that is being served, under its standing policy.
loses: Nothing that must run in the sandbox is run.
request:
  argv: {type: {list: string}, required: true}
reply:
  argv: {list: string}
  confined: {type: boolean, doc: "False under full access, where the argv comes back as it was."}
  denialSignatures: {type: {list: string}, doc: Lower-case phrases on stderr that suggest that the sandbox denied something.}
shapes:
  - name: confine
    ran: true
    needs: [sandbox.confine, sandboxPolicy.resolve]
    adapter: confine-argv
proof:
  request: {argv: ["true"]}
  expect: '"--","true"]'
