// Package lint finds faults in any harness plugin, whoever wrote it. It only reads: no code of the package runs.
package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/yamltree"
	"github.com/dshgen/dshgen/spec"
)

// NeedsHarness names the checks that are left out when there is no harness.
const NeedsHarness = "ids that clash with stock rows, unknown targets, dropped stock keys, peer ranges"

type linter struct {
	harness *Harness // nil if there is none
	found   diag.List
	// overridden holds what earlier paths set on stock rows, since plugins that are installed together erase each other's keys.
	overridden map[string]row
}

// Run lints plugin folders, tarballs and patch files. Each is composed over the harness's own layers.
func Run(paths []string, harness *Harness) (diag.List, error) {
	l := &linter{harness: harness, overridden: map[string]row{}}
	for _, path := range paths {
		if err := l.path(path); err != nil {
			return nil, err
		}
	}
	return l.found, nil
}

func (l *linter) path(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		// The folder of a dshgen plugin, or an unpacked tarball, has the package one level down.
		if inner := filepath.Join(path, gen.PackageDir); exists(inner, manifestName) && (exists(path, spec.FileName) || !exists(path, manifestName)) {
			path = inner
		}
		return l.npmPackage(folder(path))
	case strings.HasSuffix(path, ".tgz") || strings.HasSuffix(path, ".tar.gz"):
		return l.npmPackage(tarball(path))
	case info.Name() == manifestName:
		return l.npmPackage(folder(filepath.Dir(path)))
	}
	data, err := yamltree.ReadFile(os.DirFS(filepath.Dir(path)), info.Name())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	l.patch(path, data, l.stockRows())
	return nil
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}
