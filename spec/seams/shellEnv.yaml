seam: shellEnv
doc: Change the environment of an agent's shell command or persistent terminal. The changes are made inside the sandbox, so they never reach its runner or an argv.
loses: Commands run with the stock environment.
blocks: false
patient: true # Loading an environment can take minutes.
helper: true
refusable: true
request:
  directory: {type: string, doc: Where the command starts.}
  session: Session
reply:
  set: {map: string}
  unset: {list: string}
  notice: {type: string, doc: Shown to the model with the command's output.}
shapes:
  - name: execute
    since: 0.1.7
    needs: [shell.execute, subprocess.spawn, agents.currentInitiator]
    adapter: shell-env
    witness: &witness
      - {tool: bash, result: {value.kind: foreground}}
  - name: run-and-start
    ran: true
    needs: [shell.run, shell.start, subprocess.spawn, agents.currentInitiator]
    adapter: shell-env
    witness: *witness
proof:
  tool: bash
  args: {command: echo "set-$CONTRACT_PROBE", description: probe}
  reply: {set: {CONTRACT_PROBE: by-contract}}
  expect: set-by-contract
