package spec

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// YAML readers disagree on 010, 0x1F and 1_000, so a spec takes numbers as JSON writes them.
var jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)

// maxSafeInteger is the largest integer that JavaScript holds exactly.
const maxSafeInteger = 1<<53 - 1

// value reads a literal as the given type. It returns nil for an absent node, and may after a fault.
func (d *decoder) value(n *node, t *model.Type) any {
	if n == nil {
		return nil
	}
	switch t.Kind {
	case model.String:
		return d.text(n)
	case model.Boolean:
		return d.flag(n)
	case model.Integer, model.Number:
		return d.number(n, t.Kind)
	case model.Enum:
		return d.oneOf(n, "value", t.Values()...)
	case model.List:
		list := []any{}
		for _, item := range d.items(n) {
			list = append(list, d.value(item, t.Elem))
		}
		return list
	case model.Map:
		values := map[string]any{}
		for _, entry := range d.entries(n) {
			values[d.text(entry.Key)] = d.value(entry.Value, t.Elem)
		}
		return values
	case model.Object:
		return d.objectValue(n, t)
	default:
		return d.literal(n)
	}
}

func (d *decoder) objectValue(n *node, t *model.Type) map[string]any {
	values := t.Defaults()
	var required, optional []string
	for _, field := range t.Fields {
		if field.Required {
			required = append(required, field.Name)
		} else {
			optional = append(optional, field.Name)
		}
		if given := n.Get(field.Name); given != nil {
			values[field.Name] = d.fieldValue(given, field)
		}
	}
	d.keys(n, required, optional...)
	return values
}

func (d *decoder) fieldValue(n *node, field *model.Field) any {
	value := d.value(n, field.Type)
	if number, ok := asFloat(value); ok && (field.Min != nil && number < *field.Min || field.Max != nil && number > *field.Max) {
		d.diags.Errorf(n.Pos, "bad-value", "%s is outside the range that min and max set", n.Text)
	}
	return value
}

func (d *decoder) number(n *node, kind model.Kind) any {
	if !d.is(n, yamltree.Scalar) {
		return nil
	}
	if !n.Quoted && jsonNumber.MatchString(n.Text) {
		if kind == model.Number {
			if number, err := strconv.ParseFloat(n.Text, 64); err == nil {
				return number
			}
		} else if whole, err := strconv.ParseInt(n.Text, 10, 64); err == nil && -maxSafeInteger <= whole && whole <= maxSafeInteger {
			return whole
		}
	}
	advice := "write it in decimal, as 0.5 or 1e3, with no quotes, leading zero or separator"
	if kind == model.Integer {
		advice = "write a whole number below 2^53 in decimal, with no quotes, leading zero or separator"
	}
	d.diags.Errorf(n.Pos, "wrong-type", "%q is not a valid %s", n.Text, kind).Fix("%s", advice)
	return nil
}

// literal reads a value that has no declared type, by JSON's rules.
func (d *decoder) literal(n *node) any {
	anything := &model.Type{Kind: model.Any}
	switch {
	case n == nil || n.Kind == yamltree.Null:
		return nil
	case n.Kind == yamltree.List:
		return d.value(n, &model.Type{Kind: model.List, Elem: anything})
	case n.Kind == yamltree.Map:
		return d.value(n, &model.Type{Kind: model.Map, Elem: anything})
	case n.Quoted:
		return n.Text
	case strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "false"):
		return d.flag(n)
	case jsonNumber.MatchString(n.Text):
		return d.number(n, model.Number)
	}
	return n.Text
}

func asFloat(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}
