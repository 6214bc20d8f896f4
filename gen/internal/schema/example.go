package schema

import (
	"reflect"

	"github.com/dshgen/dshgen/internal/model"
)

// Example returns a valid value for a field, and one that differs from its default where there is such a value.
func Example(field *model.Field) any {
	candidates := examples(field)
	for _, candidate := range candidates {
		if !reflect.DeepEqual(candidate, field.Default) {
			return candidate
		}
	}
	return candidates[0]
}

func examples(field *model.Field) []any {
	switch t := field.Type; t.Kind {
	case model.Boolean:
		return []any{true, false}
	case model.Integer, model.Number:
		return numberExamples(field)
	case model.Enum:
		return []any{t.Choices[0].Value, t.Choices[len(t.Choices)-1].Value}
	case model.List:
		return []any{[]any{Example(&model.Field{Type: t.Elem})}, []any{}}
	case model.Map:
		return []any{map[string]any{"key": Example(&model.Field{Type: t.Elem})}, map[string]any{}}
	case model.Object:
		values := map[string]any{}
		for _, inner := range t.Fields {
			values[inner.Name] = Example(inner)
		}
		return []any{values}
	default:
		return []any{"example", "another example"}
	}
}

func numberExamples(field *model.Field) []any {
	var numbers []any
	for _, number := range []float64{1, 2} {
		if field.Min != nil {
			number += *field.Min - 1
		} else if field.Max != nil {
			number = *field.Max + 1 - number
		}
		if field.Max != nil {
			number = min(number, *field.Max)
		}
		if field.Type.Kind == model.Integer {
			numbers = append(numbers, int64(number))
		} else {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
