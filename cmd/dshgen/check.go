package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/check"
	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
	"github.com/dshgen/dshgen/internal/diag"
)

func checkCommand() *cobra.Command {
	var dshFlag string
	command := withFormat(&cobra.Command{
		Use:               "check [dir...]",
		Short:             "Prove each plugin's seams on an installed harness",
		ValidArgsFunction: completeDirs,
		RunE: func(command *cobra.Command, patterns []string) error {
			dsh, err := findHarness(dshFlag)
			if err != nil {
				return err
			}
			plugins, err := project.Generate(patterns)
			if err != nil {
				return err
			}
			var reports []check.Report
			for _, plugin := range plugins {
				report, err := check.Run(command.Context(), plugin, dsh)
				if err == nil && formatOf(command) == diag.Text {
					err = report.Print(os.Stdout)
				}
				if err != nil {
					return err
				}
				reports = append(reports, report)
			}
			if formatOf(command) == diag.JSON {
				encoder := json.NewEncoder(os.Stdout)
				encoder.SetIndent("", "  ")
				err = encoder.Encode(reports)
			}
			if err == nil && slices.ContainsFunc(reports, func(r check.Report) bool { return !r.OK }) {
				return errReported
			}
			return err
		},
	}, string(diag.Text), string(diag.JSON))
	addHarnessFlag(command, &dshFlag)
	return command
}

func addHarnessFlag(command *cobra.Command, path *string) {
	command.Flags().StringVar(path, "dsh", "", "the harness's executable (default: the dsh on PATH)")
}

func findHarness(flag string) (string, error) {
	dsh, err := exec.LookPath(cmp.Or(flag, "dsh"))
	if err != nil {
		return "", fmt.Errorf("no harness found (%w); put dsh on PATH, or name it with --dsh", err)
	}
	return filepath.Abs(dsh)
}
