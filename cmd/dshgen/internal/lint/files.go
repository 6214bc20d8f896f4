package lint

import (
	"path"
	"slices"
	"strings"
)

// ships reports whether npm's files list takes in a file. The last pattern that matches it, or a folder above it, decides.
func ships(patterns []string, name string) bool {
	shipped := false
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if globMatches(strings.Split(strings.TrimPrefix(path.Clean(pattern), "/"), "/"), strings.Split(name, "/")) {
			shipped = !excludes
		}
	}
	return shipped
}

func globMatches(pattern, name []string) bool {
	switch {
	case len(pattern) == 0 || pattern[0] == ".":
		return true
	case len(name) == 0:
		return false
	case pattern[0] == "**":
		return globMatches(pattern[1:], name) || globMatches(pattern, name[1:])
	}
	alternatives := []string{pattern[0]}
	if before, rest, ok := strings.Cut(pattern[0], "{"); ok {
		inner, after, _ := strings.Cut(rest, "}")
		alternatives = nil
		for choice := range strings.SplitSeq(inner, ",") {
			alternatives = append(alternatives, before+choice+after)
		}
	}
	return slices.ContainsFunc(alternatives, func(one string) bool { ok, _ := path.Match(one, name[0]); return ok }) && globMatches(pattern[1:], name[1:])
}
