package lint

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/yamltree"
)

type node = yamltree.Node

// patch lints one patch file, and applies it to rows.
func (l *linter) patch(file string, data []byte, rows map[string]row) {
	var faults diag.List
	root := yamltree.Parse(file, data, &faults)
	if root == nil {
		l.found = append(l.found, explained(faults, data)...)
		return
	}
	if root.Kind != yamltree.List {
		l.found.Errorf(root.Pos, "not-a-list", "a patch must be a list, and this is %s", root.Kind).Fix("start each entry with -, or write [] for none")
		return
	}
	root.Walk(l.yamlFeatures)
	for _, entry := range root.Items {
		switch insert := entry.Get("insert"); {
		case entry.Kind != yamltree.Map:
			l.found.Errorf(entry.Pos, "bad-entry", "an entry must be a map, and this is %s", entry.Kind).Fix("write insert: [rows], or id: and the keys to override")
		case insert != nil && insert.Kind != yamltree.Null:
			l.insert(entry, insert, rows)
		default:
			l.override(entry, rows)
		}
	}
}

var (
	emptyListThenRows = regexp.MustCompile(`(?m)^\x{feff}?\[ *\][ \t]*(#.*)?\r?\n(\s*(#.*)?\n)*\s*-[ \r\n]`)
	unquotedTernary   = regexp.MustCompile(`!!js +[^"'|> ].*: `)
)

// explained replaces the parser's words for the two syntax errors that plugin authors keep meeting.
func explained(faults diag.List, data []byte) diag.List {
	var better diag.List
	for _, fault := range faults {
		if at := emptyListThenRows.FindIndex(data); at != nil && fault.Code == "syntax" {
			place := diag.Pos{File: fault.File, Line: bytes.Count(data[:at[0]], []byte("\n")) + 1, Column: 1, Source: "[]"}
			better.Errorf(place, "rows-after-empty-list", "entries follow the empty list [], which is a YAML error at boot").Fix("delete the [] line")
		} else if fault.Code == "syntax" && unquotedTernary.MatchString(fault.Source) {
			jsNotScalar(&better, fault.Pos)
		} else if better = append(better, fault); fault.Hint == "" {
			fault.Fix("correct the file there")
		}
	}
	return better
}

func jsNotScalar(found *diag.List, at diag.Pos) {
	fault := found.Errorf(at, "js-not-scalar", "YAML does not read this !!js expression as one piece of text")
	if _, expression, _ := strings.Cut(at.Source, "!!js"); strings.TrimSpace(expression) == "" {
		fault.Fix("write the expression after !!js")
	} else {
		fault.Fix("put it in quotes: !!js %q", strings.TrimSpace(expression))
	}
}

var knownTags = []string{"", "!", "!!js", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq"}

func (l *linter) yamlFeatures(n *node) {
	switch {
	case n.Tag == "!!js" && n.Kind != yamltree.Scalar:
		jsNotScalar(&l.found, n.Pos)
	case !slices.Contains(knownTags, n.Tag):
		l.found.Errorf(n.Pos, "unknown-tag", "the harness does not know the tag %s", n.Tag).Suggest(n.Tag, knownTags[2:])
	}
	for _, entry := range n.Entries {
		if entry.Key.Text == "<<" {
			l.found.Warnf(entry.Key.Pos, "merge-key", "the harness does not merge <<, but keeps it as a key").Fix("write the keys out")
		}
	}
}
