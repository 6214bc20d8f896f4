seam: terminalLease
doc: >-
  End a persistent terminal when something it was given is taken back. It is asked when a terminal opens, when permissions
  or config change, and before each of its session's tool calls. A terminal that holds anything is also ended if the plugin fails or unloads.
loses: An open persistent terminal keeps what it started with.
blocks: false
request:
  argv: {type: {list: string}, doc: What the terminal was started with.}
  held: {type: {list: string}, doc: The holds of the last reply.}
  session: Session
reply:
  holds: {type: {list: string}, doc: What this terminal has from the plugin.}
  end: {type: string, doc: "If set, the terminal is ended, and the user and the model are given this reason."}
shapes:
  - name: spawnTerminal
    ran: true
    needs: [subprocess.spawnTerminal, agents.currentInitiator]
    adapter: terminal-lease
proof:
  terminal: true
  tool: bash
  args: {command: "true"}
  reply: {end: ended-by-contract}
  expect: ended-by-contract
