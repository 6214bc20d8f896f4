seam: sessionStart
doc: Learn that a session has started or resumed. The session does not wait, but its first prompt gives the handler 1.5 s to finish.
loses: The plugin is not told when a session starts.
blocks: false
request:
  source: {type: string, doc: "startup, resume, clear or compact."}
  session: Session
shapes:
  - name: agent/session-start or agent/created
    ran: true
    needs: [agents]
    adapter: session-start
proof: {}
