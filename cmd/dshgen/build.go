package main

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/pack"
)

func buildCommand() *cobra.Command {
	var outDir string
	var targets []string
	command := withFindingFormats(&cobra.Command{
		Use:               "build [dir...]",
		Short:             "Generate, compile and pack each plugin as <name>-<version>.tgz",
		ValidArgsFunction: completeDirs,
		RunE: func(command *cobra.Command, patterns []string) error {
			if len(targets) == 0 {
				targets = []string{""}
			}
			for _, target := range targets {
				if !slices.Contains(gen.Targets(), target) {
					return fmt.Errorf("cannot build for %q; --target takes any of %s", target, strings.Join(gen.Targets(), ", "))
				}
			}
			plugins, err := project.Generate(patterns)
			if err != nil {
				return err
			}
			builtFrom := map[string]string{}
			for _, plugin := range plugins {
				name := gen.TarballName(plugin.Plugin)
				if other, taken := builtFrom[name]; taken {
					return fmt.Errorf("%s and %s would both be packed as %s", other, plugin.Dir, name)
				}
				builtFrom[name] = plugin.Dir
			}
			for _, plugin := range plugins {
				tarball, err := writeTarball(command.Context(), plugin, targets, outDir)
				if err != nil {
					return err
				}
				if formatOf(command) == diag.Text {
					fmt.Println(tarball)
				}
			}
			return printFindings(command, project.Warnings(plugins))
		},
	})
	command.Flags().StringVar(&outDir, "out", "dist", "the folder for the tarballs")
	command.Flags().StringSliceVar(&targets, "target", []string{runtime.GOOS + "/" + runtime.GOARCH}, "the platforms to pack a binary for, as os/arch,...")
	_ = command.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(gen.Targets(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

// writeTarball packs a plugin into outDir, and returns the file's path.
func writeTarball(ctx context.Context, plugin *project.Plugin, targets []string, outDir string) (string, error) {
	tarball, err := pack.Tarball(ctx, plugin.Dir, targets)
	if err != nil {
		return "", err
	}
	name := gen.TarballName(plugin.Plugin)
	return filepath.Join(outDir, name), gen.Apply(outDir, []gen.Change{{Path: name, Status: gen.Stale, New: tarball}})
}
