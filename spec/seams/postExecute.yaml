seam: postExecute
doc: >-
  Change or add to a tool's result before the model sees it (tools/post-execute). With `onFailure: refuse` it is a redactor:
  what it hides is also hidden from programs in Code mode, the session's log and spill files. A redactor should always reply with
  text, changed or not, and is then asked about the other strings of a result too. Go that gives no text is asked once for each result.
loses: Tool results reach the model unchanged.
blocks: false
refusable: true
request:
  call: ToolCall
  text: {type: string, doc: "The result's text, as other plugins have left it."}
  isError: boolean
  session: Session
reply:
  text: {type: string, pointer: true, doc: Replaces the text.}
  append: {type: string, doc: Added on a line of its own.}
shapes:
  - name: waterfall
    ran: true
    needs: [tools]
    adapter: post-execute
    witness:
      - {tool: bash, result: {isError: false}}
proof:
  tool: bash
  args: {command: "true", description: probe}
  reply: {text: replaced-by-contract}
  expect: replaced-by-contract
