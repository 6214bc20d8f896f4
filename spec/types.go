package spec

import (
	"maps"
	"regexp"
	"slices"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

var fieldName = syntax{"field name", regexp.MustCompile(`^[A-Za-z][\w-]*$`), "start with a letter, and use letters, digits, _ and -"}

var scalarKinds = map[string]model.Kind{
	"string": model.String, "integer": model.Integer, "number": model.Number, "boolean": model.Boolean, "any": model.Any,
	"int": model.Integer, "bool": model.Boolean,
}

var compositeKinds = []string{string(model.List), string(model.Map), string(model.Enum), string(model.Object)}

// place says what a field may do where it stands.
type place struct {
	required bool // unless it says otherwise
	shared   bool // it may name the catalog's types
	live     bool // it may be marked live
}

// object reads a map of fields. goName names its Go struct, and starts the names of the types nested in it.
func (d *decoder) object(n *node, goName, doc string, at place) *model.Type {
	object := &model.Type{Kind: model.Object, GoName: goName, Doc: doc}
	if n != nil {
		object.Pos = n.Pos
	}
	taken := scope{}
	for _, entry := range d.entries(n) {
		field := d.field(entry, goName, at)
		d.claim(taken, field.GoName, entry.Key.Pos)
		object.Fields = append(object.Fields, field)
	}
	return object
}

// field reads either a bare type, or a map with the type and more.
func (d *decoder) field(entry yamltree.Entry, owner string, at place) *model.Field {
	field := &model.Field{Name: d.matching(entry.Key, fieldName), Required: at.required}
	field.GoName = exported(field.Name)
	n, nested := entry.Value, place{required: at.required, shared: at.shared}
	if n.Kind != yamltree.Map || (len(n.Entries) == 1 && diag.Nearest(n.Entries[0].Key.Text, compositeKinds) != "") {
		field.Type = d.typeOf(n, owner+field.GoName, nested)
		return field
	}

	d.keys(n, []string{"type"}, "doc", "default", "required", "pointer", "min", "max", "live")
	field.Type = d.typeOf(n.Get("type"), owner+field.GoName, nested)
	field.Doc = d.text(n.Get("doc"))
	field.Pointer = d.flag(n.Get("pointer"))
	field.Min, field.Max = d.bound(n.Get("min"), field.Type), d.bound(n.Get("max"), field.Type)
	if field.Min != nil && field.Max != nil && *field.Min > *field.Max {
		d.diags.Errorf(n.Get("max").Pos, "bad-value", "max is less than min")
	}
	if field.Live = d.flag(n.Get("live")); field.Live && !at.live {
		d.diags.Errorf(n.Get("live").Pos, "bad-value", "only a top-level config field can be live")
	}
	field.Required = d.flag(n.Get("required")) || (at.required && n.Get("required") == nil && n.Get("default") == nil && !field.Pointer)
	if given := n.Get("default"); given != nil {
		field.Default = d.fieldValue(given, field)
		if field.Required || field.Pointer {
			d.diags.Errorf(given.Pos, "bad-value", "a field with a default is never absent, so it cannot be required or a pointer")
		}
	}
	return field
}

func (d *decoder) bound(n *node, of *model.Type) *float64 {
	if n == nil {
		return nil
	}
	if of.Kind != model.Integer && of.Kind != model.Number {
		d.diags.Errorf(n.Pos, "bad-value", "min and max apply to integers and numbers only")
		return nil
	}
	if limit, ok := asFloat(d.value(n, of)); ok {
		return &limit
	}
	return nil
}

// typeOf reads a type. After a fault it returns any, which accepts every default and so adds no second fault.
func (d *decoder) typeOf(n *node, goName string, at place) *model.Type {
	unknown := &model.Type{Kind: model.Any}
	switch {
	case n == nil:
		return unknown
	case n.Kind == yamltree.Scalar:
		return d.namedType(n, at)
	case len(n.Entries) != 1:
		d.diags.Errorf(n.Pos, "bad-type", "expected a type, found %s", n.Kind).
			Fix("write a name such as string, or one of {list: T}, {map: T}, {enum: [a, b]}, {object: {name: T}}")
		return unknown
	}
	inner := n.Entries[0].Value
	switch kind := model.Kind(d.oneOf(n.Entries[0].Key, "kind of type", compositeKinds...)); kind {
	case model.List, model.Map:
		return &model.Type{Kind: kind, Elem: d.typeOf(inner, goName+"Item", at)}
	case model.Enum:
		return d.enum(inner, goName)
	case model.Object:
		return d.object(inner, goName, "", at)
	default:
		return unknown
	}
}

func (d *decoder) namedType(n *node, at place) *model.Type {
	if kind, ok := scalarKinds[n.Text]; ok {
		return &model.Type{Kind: kind}
	}
	names := []string{"string", "integer", "number", "boolean", "any"}
	if at.shared {
		if shared := d.shared[n.Text]; shared != nil {
			return shared
		}
		names = append(names, slices.Sorted(maps.Keys(d.shared))...)
	}
	fault := d.diags.Errorf(n.Pos, "bad-type", "unknown type %q", n.Text)
	if fault.Suggest(n.Text, names); diag.Nearest(n.Text, names) == "" {
		fault.Hint += ", {list: T}, {map: T}, {enum: [a, b]}, {object: {name: T}}"
	}
	return &model.Type{Kind: model.Any}
}

func (d *decoder) enum(n *node, goName string) *model.Type {
	enum := &model.Type{Kind: model.Enum, GoName: goName, Pos: n.Pos}
	if !d.is(n, yamltree.List) {
		return &model.Type{Kind: model.Any}
	}
	if len(n.Items) == 0 {
		d.diags.Errorf(n.Pos, "bad-type", "an enum needs at least one value")
	}
	seen, spellings := map[string]bool{}, map[string]int{}
	for _, item := range n.Items {
		value := d.text(item)
		if seen[value] {
			d.diags.Errorf(item.Pos, "duplicate", "the value %q is listed twice", value)
		}
		seen[value] = true
		spellings[exported(value)]++
		enum.Choices = append(enum.Choices, model.Choice{Value: value})
	}
	// Values such as "c" and "c++" are fine in an enum. They just get no constants.
	for i, choice := range enum.Choices {
		if suffix := exported(choice.Value); suffix != "" && spellings[suffix] == 1 {
			enum.Choices[i].GoName = goName + suffix
		}
	}
	return enum
}
