package yamltree

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dshgen/dshgen/internal/diag"
)

// ReadFile reads as much of a file as Parse needs to accept it, or to refuse it as too large.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// reader is the state of one Parse.
type reader struct {
	file    string
	lines   []string
	diags   *diag.List
	anchors map[string]anchor
	aliased int // nodes that aliases have added so far
}

// Parse reads one YAML document. It returns nil, and adds the reasons to diags, if that cannot be done faithfully.
// A file with no content gives a Null node.
func Parse(file string, data []byte, diags *diag.List) *Node {
	before := len(*diags)
	r := &reader{file: file, diags: diags, anchors: map[string]anchor{}}
	root := r.parse(data)
	if len(*diags) > before {
		return nil
	}
	return root
}

func (r *reader) parse(data []byte) *Node {
	text, ok := r.decode(data)
	if !ok {
		return nil
	}
	tokens, ok := r.lex(text)
	if !ok {
		return nil
	}
	parsed, err := parser.Parse(r.soleDocument(tokens), 0)
	if err != nil {
		r.syntaxError(err)
		return nil
	}
	for _, doc := range parsed.Docs {
		if doc.Body != nil {
			return r.convert(doc.Body, 1)
		}
	}
	return &Node{Pos: diag.Start(r.file)}
}

func (r *reader) decode(data []byte) (string, bool) {
	if len(data) > MaxBytes {
		r.diags.Errorf(diag.Start(r.file), "too-large", "the file is larger than the limit of 1 MiB")
		return "", false
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		at := diag.Start(r.file)
		at.Line += bytes.Count(data[:bytes.IndexByte(append(data, 0), 0)], []byte("\n"))
		r.diags.Errorf(at, "encoding", "the file is not UTF-8 text").Fix("save it as UTF-8")
		return "", false
	}
	// The lexer miscounts lines that end in CR, and rejects a line that holds only a tab.
	r.lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	for i, line := range r.lines {
		if strings.Contains(line, "\t") && strings.Trim(line, " \t") == "" {
			r.lines[i] = ""
		}
	}
	// A block scalar at the end reads the same whether or not the editor added a final newline.
	return strings.TrimSuffix(strings.Join(r.lines, "\n"), "\n") + "\n", true
}

// soleDocument strips comments, directives and markers, and reports any content after the first document.
// The parser would silently lose what follows two markers in a row.
func (r *reader) soleDocument(tokens token.Tokens) token.Tokens {
	var content token.Tokens
	var end *token.Token
	opened, directiveLine := false, 0
	for _, tok := range tokens {
		switch {
		case tok.Type == token.CommentType || tok.Position.Line == directiveLine:
		case tok.Type == token.DirectiveType && !opened:
			directiveLine = tok.Position.Line
		case tok.Type == token.DocumentHeaderType && !opened:
			opened = true
		case tok.Type == token.DocumentHeaderType || tok.Type == token.DocumentEndType:
			if end == nil {
				end = tok
			}
		case end != nil:
			r.diags.Errorf(r.pos(end), "second-document", "a second YAML document starts here, and only one is read").
				Fix("remove the %q, or move what follows to its own file", end.Value)
			return content
		default:
			opened = true
			content = append(content, tok)
		}
	}
	return content
}

func (r *reader) syntaxError(err error) {
	at, message := diag.Start(r.file), err.Error()
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		at, message = r.pos(located.GetToken()), located.GetMessage()
	}
	d := r.diags.Errorf(at, "syntax", "invalid YAML: %s", message)
	switch {
	case strings.Contains(at.Source, "\t") || (at.Line > 1 && strings.Contains(r.line(at.Line-1), "\t")):
		d.Fix(`indent with spaces, and write a tab in a value as "\t"`)
	case strings.Contains(at.Source+r.line(at.Line-1), "\u00a0"):
		d.Fix("there is a no-break space (U+00A0) on this line or the one above; replace it with a plain space")
	case strings.HasPrefix(at.Source, "```"):
		d.Fix("remove the Markdown fences around the YAML")
	case strings.Contains(message, "reserved character"):
		d.Fix("put the value in quotes")
	case strings.Contains(at.Source, "[]") && !strings.Contains(at.Source, " []"), strings.Contains(at.Source, "[]string"):
		d.Fix("put the value in quotes; a list type is written {list: string}")
	}
}

func (r *reader) line(number int) string {
	if number < 1 || number > len(r.lines) {
		return ""
	}
	return r.lines[number-1]
}

// pos trusts a token's line only. Tags and trailing spaces shift the lexer's column, so the token is found again.
func (r *reader) pos(tok *token.Token) diag.Pos {
	line := max(1, min(tok.Position.Line, len(r.lines)))
	at := diag.Pos{File: r.file, Line: line, Column: max(1, tok.Position.Column), Source: r.line(line)}
	const longestSearchedLine = 500
	text, _, _ := strings.Cut(strings.TrimSpace(tok.Origin), "\n")
	if text == "" || len(at.Source) > longestSearchedLine {
		return at
	}
	claimed, distance := at.Column, longestSearchedLine
	for from := 0; ; from++ {
		found := strings.Index(at.Source[from:], text)
		if found < 0 {
			return at
		}
		from += found
		column := utf8.RuneCountInString(at.Source[:from]) + 1
		if off := max(column-claimed, claimed-column); off <= distance {
			at.Column, distance = column, off
		}
	}
}
