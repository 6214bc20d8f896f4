package model

import (
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/diag"
)

// Kind is the form of a type.
type Kind string

// The kinds, named as in a spec.
const (
	String  Kind = "string"
	Integer Kind = "integer"
	Number  Kind = "number"
	Boolean Kind = "boolean"
	Any     Kind = "any"
	Enum    Kind = "enum"
	List    Kind = "list"
	Map     Kind = "map"
	Object  Kind = "object"
)

// Type is the type of a value that crosses the bridge.
// Values are held as string, int64, float64, bool, []any and map[string]any.
type Type struct {
	Kind    Kind
	GoName  string // of an Object or an Enum
	Doc     string
	Elem    *Type    // of a List or a Map
	Choices []Choice // of an Enum
	Fields  []*Field // of an Object
	Shared  bool     // declared by name in the catalog
	View    string   // the wrapper builds the value with this function, instead of copying it
	Pos     diag.Pos
}

// Choice is one value of an enum. GoName is empty if the value makes no identifier of its own.
type Choice struct{ Value, GoName string }

// Field is one key of an object.
type Field struct {
	Name, GoName, Doc string
	Type              *Type
	Default           any // nil if there is none
	Min, Max          *float64
	Required          bool
	Pointer           bool // Go can tell absent from zero
	Live              bool
}

// Values lists an enum's values.
func (t *Type) Values() []string {
	values := make([]string, len(t.Choices))
	for i, choice := range t.Choices {
		values[i] = choice.Value
	}
	return values
}

// FieldNames lists an object's keys. It is safe on a nil type.
func (t *Type) FieldNames() []string {
	if t == nil {
		return nil
	}
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// LiveFields lists the fields that can be edited while the harness runs.
func (t *Type) LiveFields() []*Field {
	return slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return !f.Live })
}

// Defaults returns the value that an object has when nothing is given.
func (t *Type) Defaults() map[string]any {
	values := map[string]any{}
	for _, field := range t.Fields {
		if value := field.Fallback(); value != nil {
			values[field.Name] = value
		}
	}
	return values
}

// Fallback returns the value of an absent field: its default, or the defaults nested in it, or nil.
func (f *Field) Fallback() any {
	nested := f.Type.Kind == Object && !f.Pointer && !f.Required &&
		!slices.ContainsFunc(f.Type.Fields, func(f *Field) bool { return f.Required })
	if f.Default == nil && nested {
		if values := f.Type.Defaults(); len(values) > 0 {
			return values
		}
	}
	return f.Default
}

// String describes the type for a reader.
func (t *Type) String() string {
	switch {
	case t.Shared:
		return t.GoName
	case t.Kind == Enum:
		return "one of " + strings.Join(t.Values(), ", ")
	case t.Elem != nil:
		return string(t.Kind) + " of " + t.Elem.String()
	}
	return string(t.Kind)
}
