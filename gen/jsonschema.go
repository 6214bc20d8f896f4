package gen

import "github.com/dshgen/dshgen/internal/model"

var jsonTypes = map[model.Kind]string{
	model.String: "string", model.Enum: "string", model.Integer: "integer", model.Number: "number", model.Boolean: "boolean",
	model.List: "array", model.Map: "object", model.Object: "object",
}

// schemaOf describes a type in JSON Schema. A public schema, for the model or a person, has docs and no spare keys.
func schemaOf(t *model.Type, public bool) object {
	if t.View != "" {
		return object{{"view", t.View}}
	}
	schema := object{}.with("type", jsonTypes[t.Kind]).with("enum", listOf(t.Values()))
	switch t.Kind {
	case model.List:
		schema = schema.with("items", schemaOf(t.Elem, public))
	case model.Map:
		schema = schema.with("additionalProperties", schemaOf(t.Elem, public))
	case model.Object:
		var required []any
		for _, field := range t.Fields {
			if field.Required {
				required = append(required, field.Name)
			}
		}
		schema = schema.with("properties", propertiesOf(t.Fields, public)).with("required", required)
		if public {
			schema = append(schema, member{"additionalProperties", false})
		}
	}
	return schema
}

func propertiesOf(fields []*model.Field, public bool) object {
	properties := object{}
	for _, field := range fields {
		schema := schemaOf(field.Type, public)
		if public {
			schema = schema.with("description", field.Doc)
		}
		if field.Min != nil {
			schema = schema.with("minimum", *field.Min)
		}
		if field.Max != nil {
			schema = schema.with("maximum", *field.Max)
		}
		if fallback := field.Fallback(); fallback != nil {
			schema = append(schema, member{"default", fallback})
		}
		properties = append(properties, member{field.Name, schema})
	}
	return properties
}
