package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

var fieldPath = syntax{"field path", regexp.MustCompile(`^[a-z]+(\.[\w$-]+)*$`), "write names and indexes joined by dots, as in args.0.name; a path is never JavaScript"}

func (d *decoder) path(n *node, roots []string) string {
	path := d.matching(n, fieldPath)
	steps := strings.Split(path, ".")
	switch {
	case !fieldPath.pattern.MatchString(path):
	case !slices.Contains(roots, steps[0]):
		d.diags.Errorf(n.Pos, "bad-path", "a path cannot start with %q here", steps[0]).Suggest(steps[0], roots)
	case slices.Contains(steps, "__proto__"):
		d.diags.Errorf(n.Pos, "bad-path", "a path cannot pass through __proto__")
	}
	return path
}

// sources says what a value may be made from.
type sources struct {
	roots []string
	seam  *model.Seam
}

// source reads how to make a value: a path, {const: value}, a number or a boolean, or a list or a map of these.
func (d *decoder) source(n *node, from sources) any {
	switch {
	case n.Kind == yamltree.List:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, d.source(item, from))
		}
		return items
	case n.Kind == yamltree.Map && (len(n.Entries) != 1 || n.Get("const") == nil):
		fields := map[string]any{}
		for _, entry := range d.entries(n) {
			fields[entry.Key.Text] = d.source(entry.Value, from)
		}
		return fields
	}
	value := d.literal(n)
	if _, isText := value.(string); isText {
		return d.sourcePath(n, from)
	}
	return value
}

// sourcePath reads a path, and checks its first field where the seam declares those.
func (d *decoder) sourcePath(n *node, from sources) string {
	before := len(d.diags)
	path := d.path(n, from.roots)
	for _, fault := range d.diags[before:] {
		fault.Hint += " (plain text is written {const: TEXT})"
	}

	root, below, _ := strings.Cut(path, ".")
	field, _, _ := strings.Cut(below, ".")
	declared := map[string]*model.Type{"request": from.seam.Request, "options": from.seam.Options}[root]
	if declared != nil && field != "" && !slices.Contains(declared.FieldNames(), field) {
		d.diags.Errorf(n.Pos, "bad-path", "there is no field %q in %s", field, root).Suggest(field, declared.FieldNames())
	}
	return path
}
