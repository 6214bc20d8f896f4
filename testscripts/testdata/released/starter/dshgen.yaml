# After an edit, run: go generate
# To see what else a plugin can hook into: dshgen seams
version: 1

package:
  name: dsh-hello
  version: 0.1.0
  description: Greets people by name.

id: "hello"

config:
  greeting:
    type: string
    default: Hello
    live: true
    doc: The word to greet with.

tools:
  greet:
    doc: Greet a person by name.
    params:
      name: {type: string, required: true, doc: Who to greet.}
