package gen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// object is a literal whose keys keep their order.
type object []member

type member struct {
	key   string
	value any
}

// with adds a member, unless its value is empty.
func (o object) with(key string, value any) object {
	switch value := value.(type) {
	case nil:
		return o
	case string:
		if value == "" {
			return o
		}
	case bool:
		if !value {
			return o
		}
	case []any:
		if len(value) == 0 {
			return o
		}
	}
	return append(o, member{key, value})
}

// code is an expression that is written as it is. It never holds a user's text.
type code string

// call is a function applied to one literal.
type call struct {
	function string
	argument any
}

func listOf[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// style is a language that literals are written in.
type style struct {
	key           func(string) string
	trailingComma string
}

var (
	jsonStyle = style{key: quote}
	jsStyle   = style{key: jsKey, trailingComma: ","}

	jsIdentifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
)

func jsKey(key string) string {
	switch {
	case key == "__proto__": // written plainly, it would set the prototype
		return `["__proto__"]`
	case jsIdentifier.MatchString(key):
		return key
	}
	return quote(key)
}

// quote writes a string that JSON, JavaScript and YAML all read back unchanged.
func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&quoted, `\u%04x`, unit)
			}
		}
	}
	return quoted.String() + `"`
}

// inline writes a value on one line.
func (s style) inline(value any) string { return s.write(value, "", false) }

// block writes a value over as many lines as it needs.
func (s style) block(value any) string { return s.write(value, "", true) }

func (s style) write(value any, indent string, mayBreak bool) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return quote(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case call:
		return value.function + "(" + s.write(value.argument, indent, mayBreak) + ")"
	case map[string]any:
		sorted := object{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			sorted = append(sorted, member{key, value[key]})
		}
		return s.write(sorted, indent, mayBreak)
	case object:
		for _, m := range value {
			parts = append(parts, s.key(m.key)+": "+s.write(m.value, indent+"  ", mayBreak))
		}
		return s.enclose("{ ", parts, " }", indent, mayBreak)
	case []any:
		for _, item := range value {
			parts = append(parts, s.write(item, indent+"  ", mayBreak))
		}
		return s.enclose("[", parts, "]", indent, mayBreak)
	}
	return fmt.Sprint(value)
}

func (s style) enclose(open string, parts []string, end, indent string, mayBreak bool) string {
	const width = 96
	line := strings.Join(parts, ", ")
	if len(parts) > 0 && (!mayBreak || len(indent)+len(line) <= width && !strings.Contains(line, "\n")) {
		return open + line + end
	}
	open, end = strings.TrimSpace(open), strings.TrimSpace(end)
	if len(parts) == 0 {
		return open + end
	}
	inner := "\n" + indent + "  "
	return open + inner + strings.Join(parts, ","+inner) + s.trailingComma + "\n" + indent + end
}
