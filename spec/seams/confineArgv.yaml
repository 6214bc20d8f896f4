call: confineArgv
doc: Wrap an argv in the sandbox of the session that the context comes from, under its standing policy. With any other context, the harness's default policy applies.
loses: Nothing that must run in the sandbox is run.
blocks: false
request:
  argv: {type: {list: string}, required: true}
reply:
  argv: {list: string}
  confined: {type: boolean, doc: "False under full access, where the argv comes back as it was."}
  denialSignatures: {type: {list: string}, doc: Lower-case phrases on stderr that suggest that the sandbox denied something.}
shapes:
  - name: confine
    ran: true
    needs: [sandboxPolicy.resolve]
    skip:
      when: {permissions.sandbox.mode: danger-full-access}
      return: {argv: request.argv}
    service: sandbox
    invoke: confine
    args: [request.argv, permissions.sandbox, signal]
    return: {argv: result.argv, confined: true, denialSignatures: result.denialSignatures}
proof:
  request: {argv: ["true"]}
  expect: '"--","true"]'
