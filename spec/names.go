package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/model"
)

var (
	word        = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)
	initialisms = []string{"API", "HTML", "HTTP", "ID", "JSON", "SQL", "URI", "URL"}
)

// exported turns snake_case, kebab-case or camelCase into an exported Go name, which no keyword can equal.
func exported(name string) string {
	var goName strings.Builder
	for _, part := range word.FindAllString(name, -1) {
		if upper := strings.ToUpper(part); slices.Contains(initialisms, upper) {
			goName.WriteString(upper)
		} else {
			goName.WriteString(upper[:1] + part[1:])
		}
	}
	return goName.String()
}

// scope maps the Go names that must differ to where each came from.
type scope map[string]diag.Pos

func (d *decoder) claim(taken scope, goName string, at diag.Pos) {
	first, clash := taken[goName]
	switch {
	case !clash:
		taken[goName] = at
	case first.File == "":
		d.diags.Errorf(at, "name-clash", "this becomes %s in Go, which the generated code needs for itself", goName).Fix("rename it")
	default:
		d.diags.Errorf(at, "name-clash", "this becomes %s in Go, and so does %s", goName, first).Fix("rename one of them")
	}
}

// declaredTypes lists each object and enum that the plugin reaches, and checks that their Go names differ.
func (d *decoder) declaredTypes(p *model.Plugin) []*model.Type {
	taken := scope{"DefaultConfig": {}, "Host": {}, "Plugin": {}, "Serve": {}, "TestContract": {}}
	var types []*model.Type
	seen := map[*model.Type]bool{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		if t.GoName != "" {
			d.claim(taken, t.GoName, t.Pos)
			types = append(types, t)
		}
		for _, choice := range t.Choices {
			if choice.GoName != "" {
				d.claim(taken, choice.GoName, t.Pos)
			}
		}
		visit(t.Elem)
		for _, field := range t.Fields {
			visit(field.Type)
		}
	}
	visit(p.Config)
	if len(p.Tools)+len(p.Commands) > 0 {
		visit(p.Session)
	}
	for _, use := range p.Uses {
		visit(use.Request)
		visit(use.Reply)
	}
	for _, tool := range p.Tools {
		visit(tool.Params)
	}
	return types
}
