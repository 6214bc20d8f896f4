// Package gen turns a checked plugin into its generated files, and compares or writes those.
package gen

import (
	"path"

	"github.com/dshgen/dshgen/gen/internal/carry"
	"github.com/dshgen/dshgen/gen/internal/gocode"
	"github.com/dshgen/dshgen/gen/internal/npm"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/pack"
)

// Where generated files go, below a plugin's folder.
const (
	// PackageDir holds the part of the npm package that is particular to the plugin.
	PackageDir = pack.Dir
	carriedDir = "internal/dshgen"
)

const ownModule = "github.com/dshgen/dshgen"

// Files maps slash-separated paths, relative to a plugin's folder, to their contents.
type Files map[string][]byte

// Location is where a plugin's folder lies in the world of Go.
type Location struct {
	Module string // the module's path
	Dir    string // slash-separated, relative to the module's root
}

// carries reports whether the plugin needs its own copy of the runtime.
func (l Location) carries() bool { return l.Module != ownModule }

// RuntimePackage returns the import path that the plugin uses for a package of the runtime.
func (l Location) RuntimePackage(name string) string {
	if l.carries() {
		return path.Join(l.Module, l.Dir, carriedDir, name)
	}
	return path.Join(ownModule, "runtime", name)
}

// Generate returns every generated file of a plugin. It reads and writes nothing.
func Generate(p *model.Plugin, at Location) (Files, error) {
	plugin, err := gocode.Plugin(p, at.RuntimePackage("sidecar"))
	if err != nil {
		return nil, err
	}
	contract, err := gocode.Contract(p, at.RuntimePackage("dshtest"))
	if err != nil {
		return nil, err
	}
	files := Files{"plugin.gen.go": plugin, "contract_test.go": contract}
	files.add(PackageDir, npm.Files(p))

	if at.carries() {
		copies, err := carry.Files(at.RuntimePackage(""))
		if err != nil {
			return nil, err
		}
		files.add(carriedDir, copies)
	}
	return files, nil
}

func (files Files) add(dir string, more Files) {
	for name, data := range more {
		files[path.Join(dir, name)] = data
	}
}

// Targets lists the platforms that a plugin can be built for, as os/arch.
func Targets() []string { return npm.Targets() }

// BinaryPath returns where, in the package, the wrapper looks for the binary of a target.
func BinaryPath(p *model.Plugin, target string) string { return pack.ProgramPath(target, p.ID) }

// TarballName returns the name that npm would give the packed plugin.
func TarballName(p *model.Plugin) string { return npm.TarballName(p) }
