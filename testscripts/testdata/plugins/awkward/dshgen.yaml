# A test plugin whose names and words are ones that the harness has a use for.
version: 1
package: {name: dsh-awkward, version: 0.1.0}
id: awkward
tools:
  fill:
    doc: Fill in {{name}}, or {{ whatever }} is there.
    params:
      style: {type: {enum: ["{{plain}}", loud]}, doc: "As in {{style}}."}
      copies: {type: integer, min: 1, max: 9, required: true}
      offset: {type: number, default: -0.0}
      values: {map: integer}
      pages: {list: {object: {size: {type: number, max: 2}}}}
  todo_write: {doc: Take the name of a stock tool.}
commands:
  compact: {doc: Take the name of a stock command}
seams:
  - seam: bashSection
    doc: Take the name of a stock section of the prompt.
    request: {}
    reply: {text: string}
    shapes:
      - {service: systemPrompt, register: section, definition: {name: "tool:bash", order: 1}, handler: text, default: "", apply: {result: text}}
    proof: {}
