package gen

import (
	"io/fs"
	"path"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/runtime"
)

// emitRuntime copies the sidecar core and the test kit into a plugin that cannot import them.
func emitRuntime(_ *model.Plugin, at Location, files Files) error {
	if !at.carries() {
		return nil
	}
	names, err := fs.Glob(runtime.Source, "*/*.*")
	if err != nil {
		return err
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := runtime.Source.ReadFile(name)
		if err != nil {
			return err
		}
		top := jsHeader
		if path.Ext(name) == ".go" {
			// This sets the file's language version, whatever the go line of the module says.
			top += "//go:build go1.24\n\n"
		}
		files[carriedDir+"/"+name] = append([]byte(top), source...)
	}
	return nil
}
