// Package approval words requests for the user's approval so that what they read is what they approve.
package approval

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Check turns the harness's answer into an error for the model. Only "allowed-once" gives nil.
// forbidden says that the session's policy does not allow asking, which the harness reports as a rejection.
func Check(outcome string, forbidden bool) error {
	switch {
	case forbidden:
		return errors.New("this session's approval policy forbids asking, so nobody was asked")
	case outcome == "allowed-once":
		return nil
	case outcome == "rejected":
		return errors.New("the user rejected it")
	case outcome == "cancelled":
		return errors.New("the request for approval was cancelled")
	}
	return errors.New("no one is available to approve it")
}

// Visible returns text on one line, with everything that would not show, or would move other text, spelled out.
func Visible(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "<0x%02X>", text[0])
		case r == '\t':
			out.WriteRune('⇥')
		case unicode.IsPrint(r) && !unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "<%U>", r)
		}
		text = text[size:]
	}
	return out.String()
}

// Preview numbers the lines of at most limit bytes of a file, and returns how many bytes it leaves out.
// If it leaves any out, its first line says so.
func Preview(content []byte, limit int) (preview string, unseen int) {
	shown := min(len(content), max(limit, 0))
	for back := 1; back < utf8.UTFMax && 0 < shown && shown < len(content) && !utf8.RuneStart(content[shown]); back++ {
		shown--
	}
	var lines []string
	if unseen = len(content) - shown; unseen > 0 {
		lines = append(lines, fmt.Sprintf("(cut short: the last %d bytes are not shown)", unseen))
	}
	number := 0
	for line := range strings.Lines(string(content[:shown])) {
		number++
		lines = append(lines, fmt.Sprintf("%5d │ %s", number, Visible(strings.TrimSuffix(line, "\n"))))
	}
	return strings.Join(lines, "\n"), unseen
}
