package dshtest

import (
	"embed"
	"io/fs"
)

// In a plugin's own copy of this package, a table of the same files takes the place of this file.

//go:embed driver
var embedded embed.FS

var driver, _ = fs.Sub(embedded, "driver")
