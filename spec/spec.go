// Package spec reads a plugin's dshgen.yaml, and the seams it names, into a checked model.
package spec

import (
	"io/fs"
	"path/filepath"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// FileName is the name of a plugin's spec.
const FileName = "dshgen.yaml"

// Load reads the spec at the root of files. Messages call that folder dir.
// If the spec has faults, the error is a go-multierror that holds all of them.
func Load(files fs.FS, dir string) (*model.Plugin, error) {
	data, err := yamltree.ReadFile(files, FileName)
	if err != nil {
		return nil, err
	}
	d := newDecoder(files, dir)
	var plugin *model.Plugin
	if root := d.parse(filepath.Join(dir, FileName), data); root != nil {
		plugin = d.plugin(root)
	}
	if d.diags.HasErrors() {
		return nil, d.diags.Err()
	}
	plugin.Warnings = d.diags
	return plugin, nil
}

// decoder turns YAML trees into the model. It goes on after a fault, so that one run reports them all.
type decoder struct {
	files   fs.FS
	dir     string
	diags   diag.List
	shared  map[string]*model.Type
	implied map[model.Section]string
	named   map[string]*model.Seam // each is read once, however often it is listed
}

func newDecoder(files fs.FS, dir string) *decoder {
	d := &decoder{files: files, dir: dir, named: map[string]*model.Seam{}}
	d.readCatalogIndex()
	return d
}

// parse reads one file, and rejects the YAML features that would mean nothing in a spec.
func (d *decoder) parse(file string, data []byte) *yamltree.Node {
	root := yamltree.Parse(file, data, &d.diags)
	if root == nil {
		return nil
	}
	if root.Kind == yamltree.Null {
		d.diags.Errorf(root.Pos, "empty", "the file is empty").Fix("dshgen init DIR writes a spec to start from")
		return nil
	}
	root.Walk(func(n *yamltree.Node) {
		if n.Tag != "" {
			d.diags.Errorf(n.Pos, "tag", "a spec takes no YAML tags, and %s is one", n.Tag).Fix("remove it, or put the value in quotes")
		}
		for _, entry := range n.Entries {
			if isMergeKey(entry.Key) {
				d.diags.Errorf(entry.Key.Pos, "merge-key", "merge keys (<<) are not supported, because YAML readers disagree on them").
					Fix("write the keys out, or alias the whole value")
			}
		}
	})
	return root
}

func isMergeKey(key *yamltree.Node) bool { return key.Text == "<<" && !key.Quoted }
