// Package markdown builds pages in which a spec's text stays text.
package markdown

import (
	"fmt"
	"strings"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/internal/model"
)

// Page is a page under construction.
type Page struct{ blocks []string }

// Block adds a paragraph or a heading, unless it comes out empty.
func (p *Page) Block(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != "" {
		p.blocks = append(p.blocks, text)
	}
}

// Bytes returns the page.
func (p *Page) Bytes() []byte { return []byte(strings.Join(p.blocks, "\n\n") + "\n") }

// Table adds a table, whose cells are Markdown already.
func (p *Page) Table(head []string, rows [][]string) {
	lines := []string{"| " + strings.Join(head, " | ") + " |", strings.Repeat("|---", len(head)) + "|"}
	for _, row := range rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	p.Block("%s", strings.Join(lines, "\n"))
}

// Fields tabulates an object's fields, those of nested objects included.
func (p *Page) Fields(title string, t *model.Type) {
	if t != nil && len(t.Fields) > 0 {
		p.Table([]string{title, "Type", "Meaning"}, fieldRows(t, ""))
	}
}

func fieldRows(t *model.Type, prefix string) [][]string {
	var rows [][]string
	for _, field := range t.Fields {
		facts := Escaped(field.Type.String())
		if field.Default != nil {
			facts += ", default " + codeSpan(literal.JSON.Inline(field.Default))
		}
		if field.Live {
			facts += ", live"
		}
		if field.Required {
			facts += ", required"
		}
		rows = append(rows, []string{"`" + prefix + field.Name + "`", facts, Escaped(field.Doc)})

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

// Escaped keeps text from becoming markup.
func Escaped(text string) string { return markdownEscapes.Replace(strings.TrimSpace(text)) }

// codeSpan sets one line of text as code, in a table cell.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
