package npm

import (
	"fmt"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/gen/internal/schema"
	"github.com/dshgen/dshgen/internal/model"
)

// clientScript is a block, since the scripts of all plugins share the page's scope.
const clientScript = scriptHeader + `{
const plugin = %s;

// dshgen build puts the runtime, with browserHalf, in front of this.
const factory = (require) => (typeof browserHalf === "function" ? browserHalf(plugin, require) : { apply() {} });
window.__ModuleLoader__?.load({ id: plugin.name, factory });
}
`

// client writes the script that the web UI loads.
func client(p *model.Plugin) []byte {
	parts := []any{"warnings"}
	var tools []any
	for _, use := range p.Uses {
		if use.Browser != "" {
			parts = append(parts, use.Browser)
		}
	}
	for _, tool := range p.Tools {
		tools = append(tools, tool.Name)
	}
	plugin := literal.Of(
		"name", p.Package.Name,
		"id", p.ID,
		"description", p.Package.Description,
		"parts", parts,
		"settings", schema.Properties(p.Config.LiveFields(), schema.Public),
		"tools", tools,
	)
	return fmt.Appendf(nil, clientScript, literal.JavaScript.Block(plugin))
}
