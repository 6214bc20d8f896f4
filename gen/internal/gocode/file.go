// Package gocode writes the Go that is particular to a plugin.
package gocode

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/dshgen/dshgen/gen/internal/mark"
)

func newGoFile(importPath, importName string) *jen.File {
	f := jen.NewFile("main")
	f.HeaderComment(mark.Header)
	f.ImportName(importPath, importName)
	return f
}

func declare(f *jen.File, doc string, declaration jen.Code) {
	comment(f.Group, doc)
	f.Add(declaration).Line()
}

// comment writes text as // lines that no tool takes for anything but a comment.
func comment(g *jen.Group, text string) {
	const width = 116
	text = strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		line := "//"
		for _, word := range strings.Fields(paragraph) {
			if len(line)+len(word) >= width && line != "//" {
				g.Comment(line)
				line = "//"
			}
			// gofmt would lift a line that starts so into a build constraint.
			if line == "//" && word == "+build" {
				word = `"+build"`
			}
			line += " " + word
		}
		g.Comment(line)
	}
}

func oneToALine(items []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, items...)
}

func render(f *jen.File) ([]byte, error) {
	var source bytes.Buffer
	if err := f.Render(&source); err != nil {
		return nil, fmt.Errorf("generating Go: %w", err)
	}
	return source.Bytes(), nil
}
