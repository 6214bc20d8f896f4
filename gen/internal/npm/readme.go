package npm

import (
	"fmt"
	"strings"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/gen/internal/mark"
	"github.com/dshgen/dshgen/gen/internal/markdown"
	"github.com/dshgen/dshgen/gen/internal/schema"
	"github.com/dshgen/dshgen/internal/model"
)

func readme(p *model.Plugin) []byte {
	page := &markdown.Page{}
	page.Block("<!-- %s -->", mark.Header)
	page.Block("# %s", markdown.Escaped(p.Package.Name))
	page.Block("%s", markdown.Escaped(p.Package.Description))
	page.Block("## Install")
	page.Block("```sh\ndsh plugin --profile web add ./%s\n```", TarballName(p))
	page.Block("It runs on Linux and macOS. Restart the harness after installing it. Warnings appear on the page, and on the harness's stderr.")

	if len(p.Config.Fields) > 0 {
		page.Block("## Config")
		page.Fields("Option", p.Config)
		page.Block("To change an option, override the plugin's row in your profile's `cordis.patch.yml`, in place of the `[]` if that is all it holds.\n" +
			"Do not `insert` the row: it is there already, and a duplicate id stops the harness. Options that you leave out keep their defaults.")
		page.Block("```yaml\n- id: %s\n  config:%s\n```", literal.YAMLString(p.ID), exampleYAML(p.Config.Fields, "    "))
	}
	if live := p.Config.LiveFields(); len(live) > 0 {
		page.Block("Live options can be changed while the harness runs, in the plugin's settings card or in a file.")
		page.Table([]string{"Harness", "The card", "The file"}, [][]string{
			{"0.1.7 and later", "Plugins, on this package's page", "The row above. A `settings.yaml` is imported once, and then renamed."},
			{"0.1.0-rc.8", "Settings > Plugins", "`settings.yaml` in the harness's home, as below. It wins over the row."},
		})
		page.Block("```yaml\n%s:%s\n```", literal.YAMLString(p.ID), exampleYAML(live, "  "))
	}

	var rows [][]string
	for _, tool := range p.Tools {
		rows = append(rows, []string{"`" + tool.Name + "(" + strings.Join(tool.Params.FieldNames(), ", ") + ")`", markdown.Escaped(tool.Doc)})
	}
	for _, command := range p.Commands {
		rows = append(rows, []string{"`/" + command.Name + "` " + markdown.Escaped(command.Hint), markdown.Escaped(command.Doc)})
	}
	if len(rows) > 0 {
		page.Block("## Tools and commands")
		page.Table([]string{"Name", "Does"}, rows)
	}
	return page.Bytes()
}

func exampleYAML(fields []*model.Field, indent string) string {
	var lines strings.Builder
	for _, field := range fields {
		value, prefix := field.Fallback(), ""
		if value == nil {
			if value = schema.Example(field); !field.Required {
				prefix = "# "
			}
		}
		fmt.Fprintf(&lines, "\n%s%s%s: %s", indent, prefix, literal.YAMLString(field.Name), literal.JSON.Inline(value))
	}
	return lines.String()
}
