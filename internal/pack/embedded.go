package pack

import (
	"embed"
	"io/fs"

	"github.com/dshgen/dshgen/templates"
)

// In a plugin's own copy of this package, tables of the same files take the place of this file.

var javascript = templates.Files

//go:embed exechelper/main.go
var helperSource embed.FS

// Source holds this package's own source, for the generator to write into plugins.
//
//go:embed pack.go programs.go
var Source embed.FS

// Embedded returns the files that this package reads, by the name of their variable.
func Embedded() map[string]fs.FS {
	return map[string]fs.FS{"javascript": javascript, "helperSource": helperSource}
}
