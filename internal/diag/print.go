package diag

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Format is a way to print findings.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	GitHub Format = "github"
)

// Print writes the findings in file order.
func (l List) Print(w io.Writer, format Format) error {
	sorted := l.Sorted().withBoundedQuotes()
	if format == JSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(sorted)
	}
	var out strings.Builder
	for _, d := range sorted {
		if format == GitHub {
			out.WriteString(d.annotation())
		} else {
			out.WriteString(d.text())
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// withBoundedQuotes drops the source lines past a budget. A file of one long line would otherwise be quoted for each fault.
func (l List) withBoundedQuotes() List {
	budget, bounded := 4<<20, make(List, len(l))
	for i, d := range l {
		bounded[i] = new(*d)
		if budget -= len(d.Source); budget < 0 {
			bounded[i].Source = ""
		}
	}
	return bounded
}

func (d *Diagnostic) text() string {
	text := printable(fmt.Sprintf("%s: %s: %s [%s]", d.Pos, d.Severity, d.Message, d.Code)) + "\n"
	if d.Source != "" {
		line, caret := excerpt([]rune(d.Source), d.Column-1)
		text += fmt.Sprintf("%5d | %s\n      | %s^\n", d.Line, printable(line), strings.Repeat(" ", caret))
	}
	if d.Hint != "" {
		text += "      = " + printable(d.Hint) + "\n"
	}
	return text
}

// excerpt cuts a long line down to the part around the caret.
func excerpt(line []rune, caret int) (string, int) {
	const width = 160
	caret = max(0, min(caret, len(line)))
	start := max(0, min(caret-width/2, len(line)-width))
	return string(line[start:min(len(line), start+width)]), caret - start
}

// printable keeps a file's control characters from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (d *Diagnostic) annotation() string {
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s\n", d.Severity, annotationProperty.Replace(d.File),
		d.Line, d.Column, d.Code, annotationText.Replace(strings.TrimSpace(d.Message+"\n"+d.Hint)))
}
