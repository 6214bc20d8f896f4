package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/yamltree"
)

type node = yamltree.Node

// is reports whether n is present and of the kind. A node of another kind is a fault.
func (d *decoder) is(n *node, kind yamltree.Kind) bool {
	if n == nil || n.Kind == kind {
		return n != nil
	}
	fault := d.diags.Errorf(n.Pos, "wrong-type", "expected %s, found %s", kind, n.Kind)
	if kind == yamltree.Scalar && n.Kind != yamltree.Null {
		fault.Fix("if this is text, put it in quotes")
	}
	return false
}

// entries returns the keys and values of an optional map. A key left empty counts as an empty map.
func (d *decoder) entries(n *node) []yamltree.Entry {
	if n == nil || n.Kind == yamltree.Null || !d.is(n, yamltree.Map) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Entries), func(e yamltree.Entry) bool { return isMergeKey(e.Key) })
}

// items returns the items of an optional list. A key left empty counts as an empty list.
func (d *decoder) items(n *node) []*node {
	if n == nil || n.Kind == yamltree.Null || !d.is(n, yamltree.List) {
		return nil
	}
	return n.Items
}

// keys checks that a map has the required keys, and no others than those and the optional ones.
func (d *decoder) keys(n *node, required []string, optional ...string) {
	if n == nil {
		return
	}
	valid, hinted := slices.Concat(required, optional), ""
	for _, entry := range d.entries(n) {
		if !slices.Contains(valid, entry.Key.Text) {
			fault := d.diags.Errorf(entry.Key.Pos, "unknown-key", "unknown key %q", entry.Key.Text)
			if fault.Suggest(entry.Key.Text, valid); strings.HasPrefix(fault.Hint, "did you mean") {
				hinted += fault.Hint
			} else if entry.Value.Kind == yamltree.Null && strings.Contains(entry.Key.Pos.Source, "{") {
				fault.Fix("inside {…} a comma ends the value; put text that has one in quotes")
			}
		}
	}
	for _, key := range required {
		// A misspelt key is one fault, not two.
		if n.Get(key) == nil && (n.Kind == yamltree.Map || n.Kind == yamltree.Null) && !strings.Contains(hinted, `"`+key+`"`) {
			d.diags.Errorf(n.Pos, "missing-key", "the key %q is missing", key)
		}
	}
}

func (d *decoder) text(n *node) string {
	if !d.is(n, yamltree.Scalar) {
		return ""
	}
	return n.Text
}

func (d *decoder) flag(n *node) bool {
	if !d.is(n, yamltree.Scalar) {
		return false
	}
	word := strings.ToLower(n.Text)
	if n.Quoted || (word != "true" && word != "false") {
		d.diags.Errorf(n.Pos, "wrong-type", "expected a boolean, found the text %q", n.Text).Fix("write true or false, without quotes")
	}
	return word == "true"
}

func (d *decoder) oneOf(n *node, what string, valid ...string) string {
	if !d.is(n, yamltree.Scalar) {
		return ""
	}
	if !slices.Contains(valid, n.Text) {
		d.diags.Errorf(n.Pos, "bad-value", "unknown %s %q", what, n.Text).Suggest(n.Text, valid)
		return ""
	}
	return n.Text
}

// syntax is a rule for a name, with the words that explain it.
type syntax struct {
	what    string
	pattern *regexp.Regexp
	advice  string
}

func (d *decoder) matching(n *node, rule syntax) string {
	if d.is(n, yamltree.Scalar) && !rule.pattern.MatchString(n.Text) {
		d.diags.Errorf(n.Pos, "bad-name", "%q is not a valid %s", n.Text, rule.what).Fix("%s", rule.advice)
	}
	return n.String()
}
