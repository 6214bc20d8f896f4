package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
	"github.com/dshgen/dshgen/cmd/dshgen/internal/starter"
	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "init DIR",
		Short:             "Start a plugin that builds and runs as it is",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeDirs,
		RunE: func(_ *cobra.Command, dirs []string) error {
			if err := starter.Write(dirs[0]); err != nil {
				return err
			}
			if _, err := project.Generate(dirs); err != nil {
				return err
			}
			fmt.Printf("Started a plugin in %s. Its spec is dshgen.yaml, and its code main.go.\nIn that folder, run: go test ./... && dshgen build\n", dirs[0])
			return nil
		},
	}
}

func generateCommand() *cobra.Command {
	return withFindingFormats(&cobra.Command{
		Use:               "generate [dir...]",
		Short:             "Write each plugin's generated files",
		Long:              "Write each plugin's generated files. The folder defaults to the current one, and dir/... means every plugin below dir.",
		ValidArgsFunction: completeDirs,
		RunE: func(command *cobra.Command, patterns []string) error {
			plugins, err := project.Generate(patterns)
			if err != nil {
				return err
			}
			return printFindings(command, project.Warnings(plugins))
		},
	})
}

func diffCommand() *cobra.Command {
	return withFindingFormats(&cobra.Command{
		Use:               "diff [dir...]",
		Short:             "Show generated files that are stale, missing or orphaned",
		ValidArgsFunction: completeDirs,
		RunE: func(command *cobra.Command, patterns []string) error {
			plugins, err := project.Load(patterns)
			if err != nil {
				return err
			}
			var findings diag.List
			for _, plugin := range plugins {
				for _, change := range plugin.Changes {
					file := filepath.Join(plugin.Dir, change.Path)
					findings.Errorf(diag.Start(file), string(change.Status), "%s", statusText[change.Status])
					if formatOf(command) == diag.Text {
						printChange(file, change)
					}
				}
			}
			if formatOf(command) != diag.Text {
				err = printFindings(command, findings)
			}
			if err == nil && len(findings) > 0 {
				return errReported
			}
			return err
		},
	})
}

var statusText = map[gen.Status]string{
	gen.Missing:  "dshgen generate would create it",
	gen.Stale:    "dshgen generate would rewrite it",
	gen.Orphaned: "dshgen generate would delete it",
	gen.Foreign:  "dshgen did not write it, and needs its name",
}

func printChange(file string, change gen.Change) {
	fmt.Printf("%s: %s: %s\n", change.Status, file, statusText[change.Status])
	if change.Status == gen.Stale {
		_, _ = os.Stdout.Write(diff.Diff(file, change.Old, file+" (generated)", change.New))
	}
}
