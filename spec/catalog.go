package spec

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/dshgen/dshgen/internal/model"
)

// Each seam has a file of its own name, so that a run parses only the ones it needs.
//
//go:embed catalog.yaml seams/*.yaml
var catalogFiles embed.FS

// Catalog returns every seam and call that dshgen knows, by name.
func Catalog() ([]*model.Use, error) {
	d := newDecoder(nil, "")
	var all []*model.Use
	for _, name := range catalogNames() {
		use := &model.Use{Seam: d.catalogSeam(name)}
		for section, implied := range d.implied {
			if implied == name {
				use.Section = section
			}
		}
		all = append(all, use)
	}
	return all, d.diags.Err()
}

var catalogNames = sync.OnceValue(func() []string {
	files, _ := fs.Glob(catalogFiles, "seams/*.yaml")
	for i, file := range files {
		files[i] = strings.TrimSuffix(strings.TrimPrefix(file, "seams/"), ".yaml")
	}
	return files
})

func (d *decoder) catalogFile(name string) *node {
	data, err := catalogFiles.ReadFile(name)
	if err != nil {
		panic(err) // the names come from the same embedded files
	}
	return d.parse("(catalog)/"+name, data)
}

func (d *decoder) catalogSeam(name string) *model.Seam {
	return d.seam(d.catalogFile("seams/" + name + ".yaml"))
}

// readCatalogIndex reads the types that seams share, and which seam each section of a plugin spec implies.
func (d *decoder) readCatalogIndex() {
	index := d.catalogFile("catalog.yaml")
	d.implied = map[model.Section]string{}
	for _, entry := range d.entries(index.Get("implied")) {
		d.implied[model.Section(entry.Key.Text)] = entry.Value.Text
	}
	// Every name exists before any type is read, since a type may refer to itself.
	types := d.entries(index.Get("types"))
	d.shared = map[string]*model.Type{}
	for _, entry := range types {
		d.shared[entry.Key.Text] = &model.Type{}
	}
	for _, entry := range types {
		t := d.shared[entry.Key.Text]
		*t = *d.typeOf(entry.Value.Get("type"), entry.Key.Text, place{required: true, shared: true})
		t.Shared, t.Doc, t.View = true, d.text(entry.Value.Get("doc")), d.text(entry.Value.Get("view"))
	}
}

var moduleName = syntax{"module name", regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`), "use the name of a file in templates, without .js"}

// module reads the name of one of dshgen's own JavaScript modules.
func (d *decoder) module(n *node) string {
	d.catalogOnly(n, "name a JavaScript module")
	return d.matching(n, moduleName)
}

func (d *decoder) catalogOnly(n *node, privilege string) {
	if !strings.HasPrefix(n.Pos.File, "(catalog)/") {
		d.diags.Errorf(n.Pos, "bad-value", "only catalog seams can %s", privilege).
			Fix("attach to the harness with before, after, rescue, register, listen, waterfall, prompt or invoke")
	}
}
