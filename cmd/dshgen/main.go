// Dshgen generates, builds and checks DeepSeek Harness plugins that are written in Go.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/pack"
)

const (
	exitFault   = 1 // the input or the check is at fault
	exitTrouble = 2 // wrong usage, or dshgen could not do its work
)

// errReported is a fault that the command has printed itself.
var errReported = errors.New("reported")

func main() {
	// A run is short and its heap small, so collecting less often is free speed.
	debug.SetGCPercent(400)
	root := &cobra.Command{
		Use:           "dshgen",
		Short:         "Write DeepSeek Harness plugins in Go",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(root *cobra.Command, _ []string) error {
			fmt.Fprint(os.Stderr, root.UsageString())
			return errors.New("a command is needed")
		},
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(initCommand(), generateCommand(), diffCommand(), buildCommand(), checkCommand(), lintCommand(), seamsCommand())
	os.Exit(report(root.ExecuteC()))
}

// report prints what went wrong, and returns the exit code.
func report(command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if faults := diag.From(err); faults != nil {
		if err = printFindings(command, faults); err == nil {
			return exitFault
		}
	}
	if errors.Is(err, errReported) {
		return exitFault
	}
	fmt.Fprintln(os.Stderr, "dshgen:", err)
	if _, ok := errors.AsType[*pack.CompileError](err); ok {
		return exitFault
	}
	return exitTrouble
}

// printFindings sends text to stderr like any error, and the formats that programs read to stdout.
func printFindings(command *cobra.Command, findings diag.List) error {
	if format := formatOf(command); format != diag.Text {
		return findings.Print(os.Stdout, format)
	}
	return findings.Print(os.Stderr, diag.Text)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// choice is a flag with a fixed set of values.
type choice struct {
	value string
	valid []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.valid, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.valid, value) {
		return fmt.Errorf("expected one of: %s", strings.Join(c.valid, ", "))
	}
	c.value = value
	return nil
}

// withFormat adds --format to a command. The first value is the default.
func withFormat(command *cobra.Command, valid ...string) *cobra.Command {
	command.Flags().Var(&choice{valid[0], valid}, "format", "how to print")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(valid, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func withFindingFormats(command *cobra.Command) *cobra.Command {
	return withFormat(command, string(diag.Text), string(diag.JSON), string(diag.GitHub))
}

func formatOf(command *cobra.Command) diag.Format {
	if flag := command.Flags().Lookup("format"); flag != nil {
		return diag.Format(flag.Value.String())
	}
	return diag.Text
}

func completeDirs(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
