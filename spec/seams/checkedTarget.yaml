seam: checkedTarget
doc: Reconsider a write that the sandbox denied to a file tool. Writes that the sandbox allows never get here.
loses: The file tools keep the stock sandbox.
blocks: false
request:
  path: {type: string, doc: "The target, freshly resolved."}
  policy: Policy
  session: Session
reply:
  allow: {type: boolean, doc: Let the write go ahead.}
shapes:
  - name: rescue
    ran: true
    needs: [fs.checkedTarget, fs.resolve]
    adapter: checked-target
    witness:
      - {tool: write, result: {isError: false}}
      - {tool: write, result: {error.info.code: FS_SANDBOX_DENIED}}
proof:
  tool: write
  args: {file_path: ../outside-the-workspace.txt, content: probe}
  reply: {allow: true}
  expect: Created file
