// Package project finds plugins on disk, and brings their generated files up to date.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/spec"
)

// Plugin is a folder with a valid spec.
type Plugin struct {
	*model.Plugin
	Dir     string
	Files   gen.Files
	Changes []gen.Change // from the folder as it is to Files
}

// Load reads the plugins that the patterns name. A fault in any of them is a finding, and then none is returned.
func Load(patterns []string) ([]*Plugin, error) {
	var faults diag.List
	dirs, err := find(patterns, &faults)
	if err != nil {
		return nil, err
	}
	var plugins []*Plugin
	for _, dir := range dirs {
		plugin, err := load(dir)
		if found := diag.From(err); found != nil {
			faults = append(faults, found...)
		} else if err != nil {
			return nil, err
		}
		plugins = append(plugins, plugin)
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	return plugins, nil
}

// Generate loads the plugins and writes their files. It writes nothing if any of them has a fault.
func Generate(patterns []string) ([]*Plugin, error) {
	plugins, err := Load(patterns)
	if err != nil {
		return nil, err
	}
	var faults diag.List
	for _, plugin := range plugins {
		for _, change := range plugin.Changes {
			if change.Status == gen.Foreign {
				faults.Errorf(diag.Start(filepath.Join(plugin.Dir, change.Path)), "not-generated", "dshgen did not generate this file, and will not overwrite it").
					Fix("move it out of the way, or delete it")
			}
		}
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	for _, plugin := range plugins {
		if err := gen.Apply(plugin.Dir, plugin.Changes); err != nil {
			return nil, err
		}
	}
	return plugins, nil
}

// Warnings gathers those of the plugins' specs.
func Warnings(plugins []*Plugin) diag.List {
	var all diag.List
	for _, plugin := range plugins {
		all = append(all, plugin.Warnings...)
	}
	return all
}

func load(dir string) (*Plugin, error) {
	checked, err := spec.Load(os.DirFS(dir), dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	at, err := Locate(dir)
	if errors.Is(err, ErrNoModule) {
		var faults diag.List
		faults.Errorf(diag.Start(filepath.Join(dir, spec.FileName)), "no-module", "%v", err).Fix("run go mod init %s there", checked.ID)
		return nil, faults.Err()
	} else if err != nil {
		return nil, err
	}
	plugin := &Plugin{Plugin: checked, Dir: dir}
	if plugin.Files, err = gen.Generate(checked, at); err != nil {
		return nil, err
	}
	plugin.Changes, err = plugin.Files.Compare(dir)
	return plugin, err
}

// find expands patterns as the go command does: dir/... is every plugin below dir.
func find(patterns []string, faults *diag.List) ([]string, error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	var dirs []string
	for _, pattern := range patterns {
		root, recursive := strings.CutSuffix(pattern, "...")
		root = filepath.Clean(strings.TrimSuffix(root, spec.FileName))
		before := len(dirs)
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == spec.FileName:
				dirs = append(dirs, filepath.Join(root, filepath.Dir(name)))
			case entry.IsDir() && name != "." && (!recursive || ignored(entry.Name())):
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, err)
		}
		if len(dirs) == before {
			faults.Errorf(diag.Start(filepath.Join(root, spec.FileName)), "no-spec", "there is no %s in %s", spec.FileName, pattern).
				Fix("dshgen init DIR starts a plugin, and DIR/... names every plugin below DIR")
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), nil
}

func ignored(dir string) bool {
	return dir[0] == '.' || dir[0] == '_' || dir == "testdata" || dir == "vendor" || dir == "node_modules"
}

// ErrNoModule means that no go.mod lies at or above a folder.
var ErrNoModule = errors.New("the plugin is not inside a Go module")

// Locate finds the Go module that a folder belongs to. The folder need not exist.
func Locate(dir string) (gen.Location, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return gen.Location{}, err
	}
	for root := dir; ; root = filepath.Dir(root) {
		goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
		if err == nil {
			below, err := filepath.Rel(root, dir)
			return gen.Location{Module: modfile.ModulePath(goMod), Dir: filepath.ToSlash(below)}, err
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return gen.Location{}, err
		}
		if root == filepath.Dir(root) {
			return gen.Location{}, ErrNoModule
		}
	}
}
