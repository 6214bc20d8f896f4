seam: sessionEvent
doc: Observe session events of the chosen types, in order. Other events never leave the harness.
loses: The plugin is not told of session events.
blocks: false
options:
  types: {type: {list: string}, required: true, doc: "For example turn/start, turn/end, tool/call or tool/result."}
request:
  type: string
  data: {type: {map: any}, required: false}
  session: Session
shapes:
  - name: session/event
    ran: true
    needs: [sessions]
    listen: session/event
    filter: {args.1.type: types}
    send: {type: args.1.type, data: args.1.data, session: args.0}
proof:
  with: {types: [turn/start]}
