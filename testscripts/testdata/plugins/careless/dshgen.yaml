# A test plugin that is slow, stuck or careless on request.
version: 1
package: {name: dsh-careless, version: 0.1.0}
id: careless
config:
  log: string
  label: {type: string, live: true}
  startMs: {type: integer, live: true}
  eventMs: {type: integer, live: true}
seams:
  - toolGuard
  - postExecute
  - checkedTarget
  - shellEnv
  - {use: sessionEvent, with: {types: [todo/write]}}
  - seam: beforeWrite
    doc: Look at what the write tool writes.
    request: {content: string}
    reply: {content: {type: string, default: a default that must not apply}}
    shapes:
      - {service: fs, before: writeText, send: {content: args.1}, apply: {args.1: content}}
    proof: {tool: write, args: {file_path: probe.txt, content: probe}}
  - seam: beforeEdit
    doc: Look at an edit, but not for long.
    deadline: 200ms
    request: {}
    shapes:
      - {service: fs, before: editText}
    proof: {}
calls:
  - warn
  - dataDir
  - confineArgv
  - askApproval
  - call: listSessions
    doc: List the sessions.
    request: {}
    reply: {sessions: {list: {object: {header: {object: {id: string}}}}}}
    shapes:
      - {service: sessionQuery, invoke: listSessions, return: {sessions: result}}
    proof: {}
commands:
  careless: {doc: Do what the input says}
