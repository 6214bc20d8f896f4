package direnv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Stderr can hold secrets, from set -x or a quoted line. So it is matched, and only our own words are passed on.

// failure returns why an export gave no usable environment, or "".
func (e export) failure(j job) string {
	_, exited := errors.AsType[*exec.ExitError](e.err)
	switch {
	case errors.Is(e.err, context.DeadlineExceeded):
		return fmt.Sprintf("it was still running after %d ms, and was killed", j.timeout.Milliseconds()) + pathHazard(j.rc)
	case e.err != nil && !exited:
		return e.err.Error()
	case exited && len(e.variables) == 0:
		return "direnv itself, or the sandbox around it, did not start"
	case e.value("DIRENV_FILE") != strings.ToValidUTF8(j.rc.path, "\ufffd"):
		return "direnv did not find that file where it ran"
	case strings.Contains(e.stderr, "Argument list too long"):
		return "its environment is too large to pass to a program"
	case e.value(exitName) != "":
		return strings.TrimSuffix(fmt.Sprintf("it exited with status %.3s; %s", e.value(exitName), e.complaint(j.rc)), "; ") + pathHazard(j.rc)
	case exited:
		return strings.TrimSuffix("direnv reported a failure; "+e.complaint(j.rc), "; ") + pathHazard(j.rc)
	case !e.dumped():
		return "it ended before direnv could read its variables, as happens with exec or an EXIT trap"
	}
	return ""
}

func pathHazard(rc rcFile) string {
	if strings.ContainsAny(rc.path, "[\\$\"`") {
		return " (direnv before 2.33 cannot handle the special characters in its path)"
	}
	return ""
}

var (
	ansiCode = regexp.MustCompile(`\x1b\[[0-9;]*m|\x1b\(B`)
	// direnv has bash write errors as file:line:, which is the same in every language.
	bashError = regexp.MustCompile(`^([^\s:+][^:]*):(?: ?eval:)?(?: line )?(\d{1,7}): (.*)`)
	missing   = regexp.MustCompile(`^direnv: env var (\w+) is required`)
)

type phrase struct{ seen, meaning string }

var (
	bashPhrases = []phrase{
		{"syntax error", "a syntax error"}, {"unexpected EOF", "a syntax error"}, {"here-document", "a here-document that failed"},
		{"command not found", "a command that was not found"}, {"unbound variable", "an unset variable"},
		{"No such file", "a missing file"},
	}
	direnvPhrases = []phrase{
		{"does not exist", "a file that it sources does not exist"}, {"No ancestor", "source_up found no file"},
		{".env at", "a .env file that it loads was not found"}, {"invalid line", "a .env file that it loads has a line that cannot be read"},
		{"unclosed quote", "a .env file that it loads has an unclosed quote"},
	}
)

func meaning(text string, phrases []phrase) string {
	if i := slices.IndexFunc(phrases, func(p phrase) bool { return strings.Contains(text, p.seen) }); i >= 0 {
		return phrases[i].meaning
	}
	return ""
}

// complaint returns the first sign that the .envrc did not run as written, or "". direnv exits 0 after most of these.
func (e export) complaint(rc rcFile) string {
	if bytes.HasPrefix(rc.content, []byte("\ufeff")) && filepath.Base(rc.path) == ".envrc" {
		return "it starts with a byte order mark, which breaks its first line"
	}
	if bytes.Contains(rc.content, []byte("\r\n")) && filepath.Base(rc.path) == ".envrc" {
		return "it has Windows (CRLF) line ends, so its values end in a carriage return"
	}
	for raw := range strings.Lines(e.stderr) {
		line := ansiCode.ReplaceAllString(raw, "")
		if match := bashError.FindStringSubmatch(line); match != nil && !strings.Contains(line, "setlocale") {
			// A file is named only if direnv watched it, since the line is the .envrc's to choose.
			known, file := meaning(match[3], bashPhrases), filepath.Base(match[1])
			if slices.ContainsFunc(e.watches, func(w watch) bool { return filepath.Base(w.Path) == file }) {
				return fmt.Sprintf("bash met %s on line %s of %s", cmp.Or(known, "an error"), match[2], file)
			} else if known != "" {
				return fmt.Sprintf("bash met %s in code that it loads", known)
			}
		}
		if match := missing.FindStringSubmatch(line); match != nil && bytes.Contains(rc.content, []byte(match[1])) {
			return "the required variable " + match[1] + " is not set"
		}
		if !strings.HasPrefix(line, "direnv: ") || strings.Contains(line, "is taking a while") {
			continue
		}
		if known := meaning(line, direnvPhrases); known != "" {
			return known
		}
		if missing.MatchString(line) || inRed(raw) {
			return "one of direnv's helpers reported an error"
		}
	}
	return ""
}

// inRed tells direnv's errors from its status lines.
func inRed(line string) bool {
	return strings.Contains(line, "\x1b[31m") || strings.Contains(line, "\x1b[38;5;1m")
}

// looksDenied is only a hint: an .envrc can hide a denial, and other errors use the same words.
func (e export) looksDenied(signatures []string) bool {
	stderr := strings.ToLower(e.stderr)
	return slices.ContainsFunc(signatures, func(signature string) bool { return strings.Contains(stderr, signature) })
}
