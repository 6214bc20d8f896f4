// Package schema describes the model's types: as JSON Schema, and by example.
package schema

import (
	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/internal/model"
)

// Reader is whom a schema is for.
type Reader int

const (
	// Wrapper checks what the harness and Go hand over. It needs no docs, and ignores spare keys.
	Wrapper Reader = iota
	// Public is the model or a person, who get the docs, and whose spare keys are mistakes.
	Public
)

var jsonTypes = map[model.Kind]string{
	model.String: "string", model.Enum: "string", model.Integer: "integer", model.Number: "number", model.Boolean: "boolean",
	model.List: "array", model.Map: "object", model.Object: "object",
}

// Of describes a type.
func Of(t *model.Type, reader Reader) literal.Object {
	if t.View != "" {
		return literal.Of("view", t.View)
	}
	schema := literal.Of().With("type", jsonTypes[t.Kind]).With("enum", literal.List(t.Values()))
	switch t.Kind {
	case model.List:
		schema = schema.Set("items", Of(t.Elem, reader))
	case model.Map:
		schema = schema.Set("additionalProperties", Of(t.Elem, reader))
	case model.Object:
		var required []any
		for _, field := range t.Fields {
			if field.Required {
				required = append(required, field.Name)
			}
		}
		schema = schema.Set("properties", Properties(t.Fields, reader)).With("required", required)
		if reader == Public {
			schema = schema.Set("additionalProperties", false)
		}
	}
	return schema
}

// Properties describes fields, by name.
func Properties(fields []*model.Field, reader Reader) literal.Object {
	properties := literal.Of()
	for _, field := range fields {
		schema := Of(field.Type, reader)
		if reader == Public {
			schema = schema.With("description", field.Doc)
		}
		if field.Min != nil {
			schema = schema.Set("minimum", *field.Min)
		}
		if field.Max != nil {
			schema = schema.Set("maximum", *field.Max)
		}
		if fallback := field.Fallback(); fallback != nil {
			schema = schema.Set("default", fallback)
		}
		properties = properties.Set(field.Name, schema)
	}
	return properties
}
