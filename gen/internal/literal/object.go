// Package literal writes values as JSON, JavaScript or YAML, so that any text in them stays text.
package literal

import "reflect"

// Object is a map whose keys keep their order.
type Object []member

type member struct {
	key   string
	value any
}

// Of makes an Object of keys and values in turn.
func Of(pairs ...any) Object {
	object := Object{}
	for i := 0; i < len(pairs); i += 2 {
		object = object.Set(pairs[i].(string), pairs[i+1])
	}
	return object
}

// Set adds a key.
func (o Object) Set(key string, value any) Object { return append(o, member{key, value}) }

// With adds a key, unless its value is zero or an empty list.
func (o Object) With(key string, value any) Object {
	if list, isList := value.([]any); isList && len(list) == 0 {
		return o
	}
	if value == nil || reflect.ValueOf(value).IsZero() {
		return o
	}
	return o.Set(key, value)
}

// Code is an expression that is written as it is. It never holds a user's text.
type Code string

// List converts a slice to the one kind of list that can be written.
func List[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}
