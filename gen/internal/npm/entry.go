package npm

import (
	"bytes"
	"fmt"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/gen/internal/schema"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/pack"
)

// entryExports must not throw without the runtime, or installing the source folder by mistake would stop the boot.
const entryExports = `
// dshgen build adds the runtime.
const runtime = await import("./` + pack.RuntimeDir + `/index.js").catch((error) => ({ load: () => ({ apply: unbuilt(error) }) }));

export const name = definition.id;
export const { Config, apply } = await runtime.load(definition);

function unbuilt(error) {
  const problem = ` + "`its runtime did not load (${error.message}). Install the tarball that dshgen build writes.`" + `;
  return (ctx) => {
    console.error(` + "`[${definition.name}] warning: ${problem}`" + `);
    if (!definition.seams.some((seam) => seam.onFailure === "refuse")) return;
    ctx.on("tools/execute", () => Promise.reject(new Error(` + "`${definition.name} refused this call, because ${problem}`" + `)));
  };
}
`

// entry writes the module that the harness loads: a wrapper for each seam, as data for the runtime, and the config.
func entry(p *model.Plugin) []byte {
	module := bytes.NewBufferString(scriptHeader)
	var seams, live []any
	for _, use := range p.Uses {
		variable := use.Name + "Seam"
		fmt.Fprintf(module, "const %s = %s;\n\n", variable, literal.JavaScript.Block(wrapper(p, use)))
		seams = append(seams, literal.Code(variable))
	}
	for _, field := range p.Config.LiveFields() {
		live = append(live, field.Name)
	}
	definition := literal.Of("name", p.Package.Name, "id", p.ID, "config", schema.Of(p.Config, schema.Public), "live", live, "seams", seams)
	fmt.Fprintf(module, "const definition = %s;\n%s", literal.JavaScript.Block(definition), entryExports)
	return module.Bytes()
}

func wrapper(p *model.Plugin, use *model.Use) literal.Object {
	onFailure := "stock"
	if use.Refuse {
		onFailure = "refuse"
	}
	seam := literal.Of("name", use.Name, "loses", use.Loses, "onFailure", onFailure).
		With("call", use.Call).
		With("during", use.During).
		With("patient", use.Patient).
		With("deadlineMs", use.Deadline.Milliseconds()).
		With("options", optionsOf(p, use))
	if use.Request != nil {
		seam = seam.Set("request", schema.Of(use.Request, schema.Wrapper))
	}
	if use.Reply != nil {
		seam = seam.Set("reply", schema.Of(use.Reply, schema.Wrapper))
	}
	var shapes []any
	for _, shape := range use.Shapes {
		shapes = append(shapes, shapeOf(shape))
	}
	return seam.Set("shapes", shapes)
}

func shapeOf(shape *model.Shape) literal.Object {
	written := literal.Of("name", shape.Name).With("needs", literal.List(shape.Needs)).With("async", shape.Async)
	if shape.Blocks != nil {
		written = written.Set("blocks", *shape.Blocks)
	}
	if shape.Kind != "" {
		written = written.Set("wiring", wiringOf(shape))
	}
	return written.With("adapter", shape.Adapter).With("idle", shape.Idle).With("witness", shape.Witness)
}

// wiringKeys is in the order in which things happen.
var wiringKeys = []string{
	"service", "method", "event", "part", "order", "code", "definition", "handler", "default",
	"filter", "skip", "send", "args", "signal", "apply", "return",
}

func wiringOf(shape *model.Shape) literal.Object {
	wiring := literal.Of("kind", shape.Kind)
	for _, key := range wiringKeys {
		if value, given := shape.Wiring[key]; given {
			wiring = wiring.Set(key, value)
		}
	}
	return wiring
}

// optionsOf returns what a seam's wrapper must know of this plugin, or nil.
func optionsOf(p *model.Plugin, use *model.Use) any {
	var items []any
	switch use.Section {
	case model.Tools:
		for _, tool := range p.Tools {
			items = append(items, literal.Of("name", tool.Name, "description", tool.Doc, "parameters", schema.Of(tool.Params, schema.Public)))
		}
	case model.Commands:
		for _, command := range p.Commands {
			items = append(items, literal.Of("name", command.Name, "description", command.Doc).With("hint", command.Hint))
		}
	}
	if len(items) > 0 {
		return literal.Of(string(use.Section), items)
	}
	if len(use.With) > 0 {
		return use.With
	}
	return nil
}
