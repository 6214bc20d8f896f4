// Package diag holds the findings of the spec loader and the linter as values, and prints them.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
)

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Pos is a place in a file. Line and Column count from 1, and Column counts characters.
type Pos struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Source string `json:"source,omitempty"` // the text of the line
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Start is the place for a finding about a whole file.
func Start(file string) Pos { return Pos{File: file, Line: 1, Column: 1} }

// Diagnostic is one finding.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint,omitempty"`
}

func (d *Diagnostic) Error() string { return fmt.Sprintf("%s: %s", d.Pos, d.Message) }

// Fix sets the hint.
func (d *Diagnostic) Fix(format string, args ...any) {
	d.Hint = fmt.Sprintf(format, args...)
}

// List collects findings. The zero value is empty.
type List []*Diagnostic

// Errorf adds an error and returns it, so that a hint can be added.
func (l *List) Errorf(at Pos, code, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Pos: at, Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)}
	*l = append(*l, d)
	return d
}

// Warnf adds a warning and returns it, so that a hint can be added.
func (l *List) Warnf(at Pos, code, format string, args ...any) *Diagnostic {
	d := l.Errorf(at, code, format, args...)
	d.Severity = Warning
	return d
}

// HasErrors reports whether any finding is more than a warning.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Sorted returns the findings in file order, each once.
func (l List) Sorted() List {
	compare := func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.SortedStableFunc(slices.Values(l), compare)
	return slices.CompactFunc(sorted, func(a, b *Diagnostic) bool { return compare(a, b) == 0 })
}

// Err returns all findings as one error, or nil if there are none.
func (l List) Err() error {
	all := &multierror.Error{ErrorFormat: oneToALine}
	for _, d := range l.Sorted() {
		all = multierror.Append(all, d)
	}
	return all.ErrorOrNil()
}

func oneToALine(errs []error) string {
	lines := make([]string, len(errs))
	for i, err := range errs {
		lines[i] = err.Error()
	}
	return strings.Join(lines, "\n")
}

// From recovers the findings from an error that Err made. It returns nil for any other error.
func From(err error) List {
	var all *multierror.Error
	if !errors.As(err, &all) {
		return nil
	}
	var list List
	for _, err := range all.Errors {
		if d, ok := errors.AsType[*Diagnostic](err); ok {
			list = append(list, d)
		}
	}
	return list
}
