// Package npm writes the part of a plugin's npm package that is particular to it.
package npm

import (
	"strings"

	"github.com/dshgen/dshgen/gen/internal/mark"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/pack"
)

const scriptHeader = "// " + mark.Header + "\n\n"

// Files returns the package's files, by name.
func Files(p *model.Plugin) map[string][]byte {
	return map[string][]byte{
		pack.Manifest: manifest(p),
		pack.Patch:    patch(p),
		pack.Readme:   readme(p),
		pack.Entry:    entry(p),
		pack.Client:   client(p),
	}
}

// Targets lists the platforms that a plugin can be built for, as os/arch.
func Targets() []string {
	return []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64"}
}

// TarballName returns the name that npm would give the packed plugin.
func TarballName(p *model.Plugin) string {
	return strings.NewReplacer("@", "", "/", "-").Replace(p.Package.Name) + "-" + p.Package.Version + ".tgz"
}
