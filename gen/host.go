package gen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
)

const jsHeader = "// " + header + "\n\n"

// emitHost writes the JavaScript that the harness loads: an entry point, a wrapper for each seam, and what those import.
func emitHost(p *model.Plugin, _ Location, files Files) error {
	imports := []string{`import { mount } from "./lib/plugin.js";`}
	modules := []string{"lib/plugin.js"}
	var seams, live []any
	for _, use := range p.Uses {
		source, needed := wrapper(p, use)
		files[PackageDir+"/seams/"+use.Name+".js"] = source
		modules = append(modules, needed...)
		imports = append(imports, fmt.Sprintf(`import %sSeam from "./seams/%[1]s.js";`, use.Name))
		seams = append(seams, code(use.Name+"Seam"))
	}
	exports := "export const name = " + quote(p.ID) + ";\n"
	for _, field := range p.Config.LiveFields() {
		live = append(live, field.Name)
	}
	if len(live) > 0 {
		imports = slices.Insert(imports, 0, `import { volatileConfig } from "./lib/config.js";`)
		exports += "export const Config = await volatileConfig(definition);\n"
	}
	exports += "export const apply = (ctx, config) => mount(ctx, definition, config);\n"

	definition := object{{"name", p.Package.Name}, {"id", p.ID}, {"config", schemaOf(p.Config, true)}, {"live", live}, {"seams", seams}}
	files[PackageDir+"/index.js"] = []byte(jsHeader + strings.Join(imports, "\n") + "\n\nconst definition = " + jsStyle.block(definition) + ";\n\n" + exports)

	copied, err := withImports(modules)
	for _, module := range copied {
		files[PackageDir+"/"+module.name] = []byte(jsHeader + module.source)
	}
	return err
}

// wrapper returns a seam's module, and the templates that it imports.
func wrapper(p *model.Plugin, use *model.Use) (source []byte, modules []string) {
	imports := map[string]string{} // by module
	var kinds []string
	var shapes []any
	for _, shape := range use.Shapes {
		literal := object{{"name", shape.Name}}.with("needs", listOf(shape.Needs)).with("async", shape.Async).with("idle", shape.Idle)
		if shape.Adapter != "" {
			adapter := camelCase(shape.Adapter)
			imports["adapters/"+shape.Adapter+".js"] = adapter
			literal = literal.with("attach", code(adapter))
		} else if shape.Kind != "" {
			kinds = append(kinds, shape.Kind)
			imports["lib/wiring.js"] = "{ " + strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), ", ") + " }"
			literal = literal.with("attach", call{shape.Kind, wiringOf(shape)})
		}
		shapes = append(shapes, literal.with("witness", shape.Witness))
	}

	seam := object{{"name", use.Name}, {"loses", use.Loses}, {"onFailure", onFailure(use.Refuse)}}.with("call", use.Call).with("options", optionsOf(p, use))
	if use.Request != nil {
		seam = seam.with("request", schemaOf(use.Request, false))
	}
	if use.Reply != nil {
		seam = seam.with("reply", schemaOf(use.Reply, false))
	}
	text := jsHeader
	modules = slices.Sorted(maps.Keys(imports))
	for _, module := range modules {
		text += fmt.Sprintf("import %s from \"../%s\";\n", imports[module], module)
	}
	return []byte(text + "\nexport default " + jsStyle.block(seam.with("shapes", shapes)) + ";\n"), modules
}

func onFailure(refuse bool) string {
	if refuse {
		return "refuse"
	}
	return "stock"
}

// wiringOf puts a shape's wiring in the order in which it happens.
func wiringOf(shape *model.Shape) object {
	var wiring object
	for _, key := range []string{"service", "method", "event", "code", "definition", "handler", "default", "filter", "send", "signal", "apply"} {
		if value, given := shape.Wiring[key]; given {
			wiring = append(wiring, member{key, value})
		}
	}
	return wiring
}

// optionsOf returns what a seam's wrapper must know of this plugin.
func optionsOf(p *model.Plugin, use *model.Use) any {
	var items []any
	switch use.Section {
	case model.Tools:
		for _, tool := range p.Tools {
			items = append(items, object{{"name", tool.Name}, {"description", tool.Doc}, {"parameters", schemaOf(tool.Params, true)}})
		}
	case model.Commands:
		for _, command := range p.Commands {
			items = append(items, object{{"name", command.Name}, {"description", command.Doc}}.with("hint", command.Hint))
		}
	}
	if len(items) > 0 {
		return object{{string(use.Section), items}}
	}
	if len(use.With) > 0 {
		return use.With
	}
	return nil
}
