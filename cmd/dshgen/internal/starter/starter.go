// Package starter writes the first files of a new plugin. They are the author's from then on.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
	"github.com/dshgen/dshgen/gen"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/stock"
)

//go:embed files
var sources embed.FS

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// Write starts a plugin in dir: as a package if that is inside a Go module, and otherwise as a module.
func Write(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	var faults diag.List
	id := strings.TrimPrefix(strings.Trim(notInID.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-"), "dsh-")
	if id == "" || id[0] < 'a' || len(id) > 90 {
		faults.Errorf(diag.Start(dir), "bad-name", "the folder's name gives no row id").Fix("choose a short name that starts with a letter from a to z")
		return faults.Err()
	}
	if len(stock.ProfilesWithRow(id)) > 0 {
		id += "-plugin"
	}

	files := gen.Files{}
	at, err := project.Locate(dir)
	if errors.Is(err, project.ErrNoModule) {
		// The prefix keeps the module from sharing its path with a standard package, such as time.
		at = gen.Location{Module: "dsh-" + id}
		files["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo 1.26.0\n", at.Module)
		if _, err := os.Lstat(filepath.Join(dir, ".gitignore")); err != nil {
			files[".gitignore"] = []byte("/dist/\n")
		}
	} else if err != nil {
		return err
	}
	for _, source := range template.Must(template.ParseFS(sources, "files/*")).Templates() {
		var text bytes.Buffer
		if err := source.Execute(&text, struct{ ID, Kit string }{id, at.RuntimePackage("dshtest")}); err != nil {
			return err
		}
		files[strings.TrimSuffix(source.Name(), ".tmpl")] = text.Bytes()
	}

	var changes []gen.Change
	for name, text := range files {
		changes = append(changes, gen.Change{Path: name, Status: gen.Missing, New: text})
	}
	if taken := occupant(dir); taken != "" {
		faults.Errorf(diag.Start(taken), "not-empty", "a plugin is a Go package of its own, and this file is in the way").Fix("choose a new folder")
		return faults.Err()
	}
	return gen.Apply(dir, changes)
}

// occupant returns a file in dir that a new plugin would clash with, or "".
func occupant(dir string) string {
	entries, _ := os.ReadDir(dir) // a folder that is not there yet has none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") || name == "dshgen.yaml" || name == gen.PackageDir {
			return filepath.Join(dir, name)
		}
	}
	return ""
}
