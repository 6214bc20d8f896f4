package literal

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

// Language is one that literals are written in.
type Language struct {
	key           func(string) string
	trailingComma string
}

// The languages.
var (
	JSON       = Language{key: Quote}
	JavaScript = Language{key: javaScriptKey, trailingComma: ","}
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	plainYAML  = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	yamlWords  = []string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
)

func javaScriptKey(key string) string {
	switch {
	case key == "__proto__": // written plainly, it would set the prototype
		return `["__proto__"]`
	case identifier.MatchString(key):
		return key
	}
	return Quote(key)
}

// YAMLString leaves the quotes off only where every reader of YAML sees a string.
func YAMLString(text string) string {
	if plainYAML.MatchString(text) && !slices.Contains(yamlWords, strings.ToLower(text)) {
		return text
	}
	return Quote(text)
}

// Quote writes a string that JSON, JavaScript and YAML all read back unchanged.
func Quote(text string) string {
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

// Inline writes a value on one line.
func (l Language) Inline(value any) string { return l.write(value, "", false) }

// Block writes a value over as many lines as it needs.
func (l Language) Block(value any) string { return l.write(value, "", true) }

func (l Language) write(value any, indent string, mayBreak bool) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return Quote(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case map[string]any:
		sorted := Object{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			sorted = sorted.Set(key, value[key])
		}
		return l.write(sorted, indent, mayBreak)
	case Object:
		for _, m := range value {
			parts = append(parts, l.key(m.key)+": "+l.write(m.value, indent+"  ", mayBreak))
		}
		return l.enclose("{ ", parts, " }", indent, mayBreak)
	case []any:
		for _, item := range value {
			parts = append(parts, l.write(item, indent+"  ", mayBreak))
		}
		return l.enclose("[", parts, "]", indent, mayBreak)
	}
	return fmt.Sprint(value)
}

func (l Language) enclose(open string, parts []string, end, indent string, mayBreak bool) string {
	const width = 96
	if len(parts) == 0 {
		return strings.TrimSpace(open) + strings.TrimSpace(end)
	}
	line := strings.Join(parts, ", ")
	fits := len(indent)+len(line) <= width && !strings.Contains(line, "\n")
	if fits || !mayBreak {
		return open + line + end
	}
	inner := "\n" + indent + "  "
	return strings.TrimSpace(open) + inner + strings.Join(parts, ","+inner) + l.trailingComma + "\n" + indent + strings.TrimSpace(end)
}
