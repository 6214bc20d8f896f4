package diag

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word was probably meant to be, or "".
func Nearest(word string, candidates []string) string {
	const longestName = 100
	if len(word) > longestName {
		return ""
	}
	// Two edits cover a swapped pair of letters.
	best, limit := "", min(max(2, len(word)/4), utf8.RuneCountInString(word)-1)
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); d <= limit {
			best, limit = candidate, d-1
		}
	}
	return best
}

// Suggest sets the hint to the nearest of the valid words, or else lists them.
func (d *Diagnostic) Suggest(word string, valid []string) {
	if near := Nearest(word, valid); near != "" {
		d.Fix("did you mean %q?", near)
	} else if len(valid) > 0 {
		d.Fix("expected one of: %s", strings.Join(valid, ", "))
	}
}
