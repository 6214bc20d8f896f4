# A test plugin for the seams and field types that the shipped plugins do not use.
version: 1
package: {name: dsh-everyseam, version: 0.1.0, description: "Text <b>stays</b> text"}
id: everyseam
config:
  motto: {type: string, default: "{{not a variable}}", live: true, doc: <img src=x onerror="document.title='markup'">}
  level: {type: {enum: [low, high]}, default: low, live: true}
  limit: {type: integer, default: 3, min: 1, max: 9, live: true}
  labels: {type: {map: string}, default: {}, live: true}
  eventLog: string
seams:
  - promptSection
  - preExecute
  - postExecute
  - toolGuard
  - approvalRequest
  - sessionStart
  - {use: sessionEvent, with: {types: [turn/start, tool/call, turn/end]}}
tools:
  echo:
    doc: Return the arguments as Go received them.
    params:
      text: {type: string, required: true}
      ratio: {type: number, default: 0.5}
      count: {type: integer, pointer: true}
      loud: {type: boolean, default: true}
      colour: {type: {enum: [red, green]}, default: red}
      scores: {map: {list: integer}}
      box: {object: {depth: {type: integer, default: 2}, tags: {list: string}}}
  misbehave:
    doc: Do something that a plugin should not.
    params:
      how: {type: {enum: [error, panic, crash, print, wait]}, required: true}
commands:
  config: {doc: Show the config}
