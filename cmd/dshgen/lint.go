package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/lint"
)

func lintCommand() *cobra.Command {
	var dshFlag, profile string
	command := withFindingFormats(&cobra.Command{
		Use:   "lint PATH...",
		Short: "Find faults in any plugin folder, tarball or patch file",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			var harness *lint.Harness
			dsh, err := findHarness(dshFlag)
			if err == nil {
				harness, err = lint.ReadHarness(command.Context(), dsh, profile)
			} else if dshFlag == "" {
				_, err = fmt.Fprintf(os.Stderr, "dshgen: no harness found, so these checks were left out: %s. Name one with --dsh.\n", lint.NeedsHarness)
			}
			if err != nil {
				return err
			}
			findings, err := lint.Run(paths, harness)
			if err == nil {
				err = findings.Print(os.Stdout, formatOf(command))
			}
			if err == nil && findings.HasErrors() {
				return errReported
			}
			return err
		},
	})
	addHarnessFlag(command, &dshFlag)
	command.Flags().StringVar(&profile, "profile", "web", "the harness's profile to compose over")
	return command
}
