package gocode

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/dshgen/dshgen/internal/model"
)

func declareType(f *jen.File, t *model.Type) {
	if t.Kind == model.Enum {
		declare(f, t.GoName+" "+cmp.Or(t.Doc, "is one of a fixed set of values."), jen.Type().Id(t.GoName).String())
		var constants []jen.Code
		for _, choice := range t.Choices {
			if choice.GoName != "" {
				constants = append(constants, jen.Id(choice.GoName).Id(t.GoName).Op("=").Lit(choice.Value))
			}
		}
		if len(constants) > 0 {
			declare(f, "The values of "+t.GoName+".", jen.Const().Defs(constants...))
		}
		return
	}
	declare(f, t.GoName+" "+cmp.Or(t.Doc, "is a nested object."), jen.Type().Id(t.GoName).StructFunc(func(g *jen.Group) {
		for _, field := range t.Fields {
			comment(g, field.Doc)
			declaration := g.Id(field.GoName)
			if field.Pointer {
				declaration.Op("*")
			}
			tag := field.Name
			if !field.Required {
				tag += ",omitzero"
			}
			declaration.Add(goType(field.Type)).Tag(map[string]string{"json": tag})
		}
	}))
}

var goScalars = map[model.Kind]string{
	model.String: "string", model.Integer: "int", model.Number: "float64", model.Boolean: "bool", model.Any: "any",
}

func goType(t *model.Type) *jen.Statement {
	switch t.Kind {
	case model.List:
		return jen.Index().Add(goType(t.Elem))
	case model.Map:
		return jen.Map(jen.String()).Add(goType(t.Elem))
	default:
		return jen.Id(cmp.Or(t.GoName, goScalars[t.Kind]))
	}
}

// goValue writes a value as an expression that can be assigned to its type.
func goValue(t *model.Type, value any) *jen.Statement {
	switch value := value.(type) {
	case nil:
		return jen.Nil()
	case int64:
		return jen.Id(strconv.FormatInt(value, 10))
	case []any:
		list := container(t, model.List)
		return goType(list).ValuesFunc(func(g *jen.Group) {
			for _, item := range value {
				g.Add(goValue(list.Elem, item))
			}
		})
	case map[string]any:
		if t.Kind == model.Object {
			return goStruct(t, value)
		}
		dict := container(t, model.Map)
		var entries []jen.Code
		for _, key := range slices.Sorted(maps.Keys(value)) {
			entries = append(entries, jen.Lit(key).Op(":").Add(goValue(dict.Elem, value[key])))
		}
		return goType(dict).Add(oneToALine(entries))
	}
	for _, choice := range t.Choices {
		if choice.Value == value && choice.GoName != "" {
			return jen.Id(choice.GoName)
		}
	}
	return jen.Lit(value)
}

// container returns t, or what encoding/json makes of such a value when t is any.
func container(t *model.Type, kind model.Kind) *model.Type {
	if t.Kind == model.Any {
		return &model.Type{Kind: kind, Elem: t}
	}
	return t
}

func goStruct(t *model.Type, values map[string]any) *jen.Statement {
	var fields []jen.Code
	for _, field := range t.Fields {
		if given, ok := values[field.Name]; ok {
			value := goValue(field.Type, given)
			if field.Pointer {
				// A literal has no address, but an element of a slice has.
				value = jen.Op("&").Index().Add(goType(field.Type)).Values(value).Index(jen.Lit(0))
			}
			fields = append(fields, jen.Id(field.GoName).Op(":").Add(value))
		}
	}
	return goType(t).Add(oneToALine(fields))
}
