// Package carry copies the Go runtime into a plugin that cannot import it, as few files as build tags allow.
package carry

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dshgen/dshgen/gen/internal/mark"
	"github.com/dshgen/dshgen/internal/pack"
	"github.com/dshgen/dshgen/runtime"
)

// embeddingFile is the one file of a package that is not copied. Tables of what it embeds take its place.
const embeddingFile = "embedded.go"

// carried is a package that plugins get a copy of.
type carried struct {
	name     string
	source   fs.FS
	embedded map[string]fs.FS // by variable
}

// Files returns the copies, by their paths below the folder whose import path is base.
func Files(base string) (map[string][]byte, error) {
	packages := []carried{
		{name: "sidecar", source: below(runtime.Source, "sidecar")},
		{name: "dshtest", source: below(runtime.Source, "dshtest"), embedded: map[string]fs.FS{"driver": below(runtime.Source, "dshtest/driver")}},
		{name: "pack", source: pack.Source, embedded: pack.Embedded()},
	}
	files := map[string][]byte{}
	for _, pkg := range packages {
		merged, err := pkg.merge()
		if err != nil {
			return nil, fmt.Errorf("copying the package %s: %w", pkg.name, err)
		}
		for suffix, file := range merged {
			files[path.Join(pkg.name, pkg.name+suffix+".go")] = file.render(pkg.name, base)
		}
	}
	return files, nil
}

func below(files fs.FS, dir string) fs.FS {
	sub, _ := fs.Sub(files, dir) // it fails only on an invalid name
	return sub
}

// merge joins the package's files, by the suffix of their names that acts as a build tag.
func (c carried) merge() (map[string]*mergedFile, error) {
	names, err := fs.Glob(c.source, "*.go")
	if err != nil {
		return nil, err
	}
	merged := map[string]*mergedFile{}
	for _, name := range names {
		if name == embeddingFile || strings.HasSuffix(name, "_test.go") {
			continue
		}
		suffix := ""
		if at := strings.LastIndex(name, "_"); at >= 0 {
			suffix = strings.TrimSuffix(name[at:], ".go")
		}
		if merged[suffix] == nil {
			merged[suffix] = &mergedFile{}
		}
		if err := merged[suffix].addSource(c.source, name); err != nil {
			return nil, err
		}
	}
	for _, variable := range slices.Sorted(maps.Keys(c.embedded)) {
		if err := merged[""].addTable(variable, c.embedded[variable]); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

type mergedFile struct {
	doc     []byte
	imports []string
	body    bytes.Buffer
}

func (m *mergedFile) addSource(files fs.FS, name string) error {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	m.doc = append(m.doc, source[:positions.Position(file.Package).Offset]...)
	for _, spec := range file.Imports {
		m.imports = append(m.imports, strings.Trim(spec.Path.Value, `"`))
	}
	var head ast.Node = file.Name
	if len(file.Decls) > 0 {
		head = file.Decls[len(file.Decls)-1]
	}
	m.body.Write(bytes.TrimPrefix(source[positions.Position(head.End()).Offset:], []byte("\n")))
	return nil
}

// addTable declares a file system with a line for each file, so that a diff shows which of them changed.
func (m *mergedFile) addTable(variable string, files fs.FS) error {
	m.imports = append(m.imports, "testing/fstest")
	fmt.Fprintf(&m.body, "\n// %s holds files of dshgen's own, so that testing a plugin needs no dshgen.\nvar %[1]s = fstest.MapFS{", variable)
	defer m.body.WriteString("}\n")
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		fmt.Fprintf(&m.body, "\n\t%q: {Data: []byte(%s)},\n", name, strconv.Quote(string(data)))
		return err
	})
}

func (m *mergedFile) render(name, base string) []byte {
	var standard, sibling []string
	for _, imported := range slices.Compact(slices.Sorted(slices.Values(m.imports))) {
		if strings.Contains(imported, ".") {
			sibling = append(sibling, fmt.Sprintf("\n\t%q\n", path.Join(base, path.Base(imported))))
		} else {
			standard = append(standard, fmt.Sprintf("\t%q\n", imported))
		}
	}
	// The build tag sets the file's language version, whatever the go line of the module says.
	const layout = "// %s\n\n//go:build go1.24\n\n%spackage %s\n\nimport (\n%s)\n%s"
	return fmt.Appendf(nil, layout, mark.Header, m.doc, name, strings.Join(slices.Concat(standard, sibling), ""), &m.body)
}
