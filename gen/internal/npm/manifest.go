package npm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/gen/internal/mark"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/pack"
)

// manifest has no scripts, dependencies or peer ranges: each of those is a way for an install to fail.
func manifest(p *model.Plugin) []byte {
	exports := literal.Of(".", "./"+pack.Entry, "./"+pack.Manifest, "./"+pack.Manifest, "./client", "./"+pack.Client)
	bundle := literal.Of("patch", "./"+pack.Patch, "platforms", platforms())
	dsh := literal.Of("bundle", bundle, "client", literal.Of("platform", "web"))
	shipped := []any{"bin", pack.Patch, pack.Entry, pack.RuntimeDir, pack.Client}
	manifest := literal.Of("//", mark.Header, "name", p.Package.Name, "version", p.Package.Version).
		With("description", p.Package.Description).
		With("license", p.Package.License).
		With("repository", p.Package.Repository).
		Set("type", "module").
		// For npm. The harness installs with pnpm, which ignores it, and so has a list of its own.
		Set("os", platforms()).
		Set("exports", exports).
		Set("files", shipped).
		Set("dsh", dsh).
		// Without this, pnpm drops the executable bit when it packs. It also tells our own packer what to compile.
		Set("publishConfig", literal.Of("executableFiles", programs(p)))
	return []byte(literal.JSON.Block(manifest) + "\n")
}

// platforms lists the systems that there are programs for. Node's names for them are the same as Go's.
func platforms() []any {
	var systems []any
	for _, target := range Targets() {
		system, _, _ := strings.Cut(target, "/")
		systems = append(systems, system)
	}
	return slices.Compact(systems)
}

func programs(p *model.Plugin) []any {
	needsHelper := p.Needs(func(seam *model.Seam) bool { return seam.Helper })
	var paths []any
	for _, target := range Targets() {
		paths = append(paths, pack.ProgramPath(target, p.ID))
		if needsHelper {
			paths = append(paths, pack.ProgramPath(target, pack.Helper))
		}
	}
	return paths
}

// patch inserts the row with no config. An override replaces a row's whole config, so defaults live in the wrapper.
func patch(p *model.Plugin) []byte {
	const text = `# %s

- insert:
    - id: %s
      name: %s
`
	return fmt.Appendf(nil, text, mark.Header, literal.YAMLString(p.ID), literal.YAMLString(p.Package.Name))
}
