package gen

import (
	"fmt"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
)

// markdown is a page under construction.
type markdown struct{ blocks []string }

func (m *markdown) block(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != "" {
		m.blocks = append(m.blocks, text)
	}
}

func (m *markdown) bytes() []byte { return []byte(strings.Join(m.blocks, "\n\n") + "\n") }

func (m *markdown) table(head []string, rows [][]string) {
	lines := []string{"| " + strings.Join(head, " | ") + " |", strings.Repeat("|---", len(head)) + "|"}
	for _, row := range rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	m.block("%s", strings.Join(lines, "\n"))
}

// fields tabulates an object's fields, those of nested objects included.
func (m *markdown) fields(title string, t *model.Type) {
	if t != nil && len(t.Fields) > 0 {
		m.table([]string{title, "Type", "Meaning"}, fieldRows(t, ""))
	}
}

func fieldRows(t *model.Type, prefix string) [][]string {
	var rows [][]string
	for _, field := range t.Fields {
		facts := escaped(field.Type.String())
		if field.Default != nil {
			facts += ", default " + codeSpan(jsonStyle.inline(field.Default))
		}
		if field.Live {
			facts += ", live"
		}
		if field.Required {
			facts += ", required"
		}
		rows = append(rows, []string{"`" + prefix + field.Name + "`", facts, escaped(field.Doc)})

		inner, path := field.Type, prefix+field.Name
		for ; inner.Elem != nil; inner = inner.Elem {
			path += "[]"
		}
		if !inner.Shared {
			rows = append(rows, fieldRows(inner, path+".")...)
		}
	}
	return rows
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "|", `\|`, "#", `\#`, "~", `\~`,
	"<", "&lt;", "&", "&amp;", "\r", " ", "\n", "<br>")

// escaped keeps text from becoming markup.
func escaped(text string) string { return markdownEscapes.Replace(strings.TrimSpace(text)) }

// codeSpan sets one line of text as code, in a table cell.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
