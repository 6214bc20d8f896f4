package gen

import (
	"fmt"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
)

// TarballName returns the name that npm would give the packed plugin.
func TarballName(p *model.Plugin) string {
	return strings.NewReplacer("@", "", "/", "-").Replace(p.Package.Name) + "-" + p.Package.Version + ".tgz"
}

func readme(p *model.Plugin) []byte {
	page := &markdown{}
	page.block("<!-- %s -->", header)
	page.block("# %s", escaped(p.Package.Name))
	page.block("%s", escaped(p.Package.Description))
	page.block("## Install")
	page.block("```sh\ndsh plugin --profile web add ./%s\n```", TarballName(p))
	page.block("Then restart the harness. Warnings appear on its stderr.")

	if len(p.Config.Fields) > 0 {
		page.block("## Config")
		page.fields("Option", p.Config)
		page.block("To change an option, override the plugin's row in your profile's `cordis.patch.yml`, in place of the `[]` if that is all it holds.\n" +
			"Do not `insert` the row: it is there already, and a duplicate id stops the harness. Options that you leave out keep their defaults.")
		page.block("```yaml\n- id: %s\n  config:%s\n```", yamlString(p.ID), exampleYAML(p.Config.Fields, "    "))
	}
	if live := p.Config.LiveFields(); len(live) > 0 {
		page.block("Live options can also be changed while the harness runs, on Settings > Plugins or in `settings.yaml`. These win over the row.")
		page.block("```yaml\n%s:%s\n```", yamlString(p.ID), exampleYAML(live, "  "))
	}

	var rows [][]string
	for _, tool := range p.Tools {
		rows = append(rows, []string{"`" + tool.Name + "(" + strings.Join(tool.Params.FieldNames(), ", ") + ")`", escaped(tool.Doc)})
	}
	for _, command := range p.Commands {
		rows = append(rows, []string{"`/" + command.Name + "` " + escaped(command.Hint), escaped(command.Doc)})
	}
	if len(rows) > 0 {
		page.block("## Tools and commands")
		page.table([]string{"Name", "Does"}, rows)
	}
	return page.bytes()
}

func exampleYAML(fields []*model.Field, indent string) string {
	var lines strings.Builder
	for _, field := range fields {
		value, prefix := field.Fallback(), ""
		if value == nil {
			if value = example(field); !field.Required {
				prefix = "# "
			}
		}
		fmt.Fprintf(&lines, "\n%s%s%s: %s", indent, prefix, yamlString(field.Name), jsonStyle.inline(value))
	}
	return lines.String()
}
