package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/spec"
)

func seamsCommand() *cobra.Command {
	return withFormat(&cobra.Command{
		Use:   "seams [name]",
		Short: "List the catalog, or explain one seam",
		Long: "List the catalog, or explain one seam.\n\n" +
			"--format markdown prints the whole reference, and --format schema a JSON Schema of dshgen.yaml for editors.",
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			catalog, _ := spec.Catalog()
			return seamNames(catalog), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, names []string) error {
			catalog, err := spec.Catalog()
			switch format := formatOf(command); {
			case err != nil:
			case format == "schema":
				_, err = os.Stdout.Write(gen.SpecSchema(catalog))
			case len(names) == 1:
				err = explainSeam(catalog, names[0])
			case format == "markdown":
				_, err = os.Stdout.Write(gen.Reference(catalog))
			default:
				err = listSeams(catalog)
			}
			return err
		},
	}, "text", "markdown", "schema")
}

func seamNames(catalog []*model.Use) []string {
	names := make([]string, len(catalog))
	for i, use := range catalog {
		names[i] = use.Name
	}
	return names
}

func explainSeam(catalog []*model.Use, name string) error {
	found := slices.Index(seamNames(catalog), name)
	if found < 0 {
		var advice diag.Diagnostic
		advice.Suggest(name, seamNames(catalog))
		return fmt.Errorf("unknown seam %q; %s", name, advice.Hint)
	}
	_, err := os.Stdout.Write(gen.Explain(catalog[found]))
	return err
}

func listSeams(catalog []*model.Use) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, use := range catalog {
		kind := "seam"
		if use.Call {
			kind = "call"
		} else if use.Section != "" {
			kind = "implied"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", use.Name, kind, gen.Summary(use))
	}
	return table.Flush()
}
