package gen

import (
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
)

func hasBrowserHalf(p *model.Plugin) bool {
	return slices.ContainsFunc(p.Uses, func(use *model.Use) bool { return use.Browser != "" })
}

// emitBrowser joins the browser modules of the plugin's seams into the one classic script that the web UI loads.
func emitBrowser(p *model.Plugin, _ Location, files Files) error {
	if !hasBrowserHalf(p) {
		return nil
	}
	names := []string{"browser/client.js"}
	var parts, tools []any
	for _, use := range p.Uses {
		if use.Browser != "" {
			names = append(names, "browser/"+use.Browser+".js")
			parts = append(parts, code(camelCase(use.Browser)))
		}
	}
	modules, err := withImports(names)
	if err != nil {
		return err
	}

	var script strings.Builder
	script.WriteString(jsHeader + "(() => {\n")
	for _, module := range modules {
		for line := range strings.Lines(module.source + "\n") {
			if !strings.HasPrefix(line, "import ") {
				script.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
	}
	for _, tool := range p.Tools {
		tools = append(tools, tool.Name)
	}
	plugin := object{
		{"name", p.Package.Name}, {"id", p.ID}, {"description", p.Package.Description},
		{"settings", propertiesOf(p.Config.LiveFields(), true)}, {"tools", tools},
	}
	script.WriteString("load(" + jsStyle.block(plugin) + ", " + jsStyle.inline(parts) + ");\n})();\n")
	files[PackageDir+"/client.js"] = []byte(script.String())
	return nil
}
