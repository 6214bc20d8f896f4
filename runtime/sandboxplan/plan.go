// Package sandboxplan extends the argv that the harness's sandbox builds for a command. It never touches the disk.
package sandboxplan

import (
	"slices"
	"strings"

	"github.com/dshgen/dshgen/runtime/internal/paths"
)

// Runner is the program that enforces the sandbox.
type Runner string

// The runners.
const (
	Unknown  Runner = "unknown"
	Bwrap    Runner = "bwrap"
	Landlock Runner = "Landlock"
	Seatbelt Runner = "Seatbelt"
)

// Plan is a confined argv: a runner with its profile, "--", and the command.
type Plan struct {
	Runner  Runner
	profile []string
	command []string // from "--" on
}

// Parse tells the runner by its profile and not by its name, which the user can configure.
func Parse(argv []string) Plan {
	end := slices.Index(argv, "--")
	if end < 0 {
		return Plan{Runner: Unknown, profile: argv}
	}
	p := Plan{Runner: Unknown, profile: argv[:end], command: argv[end:]}
	switch {
	case slices.Contains(p.operands("--ro-bind"), "/"):
		p.Runner = Bwrap
	case slices.Contains(p.operands("--ro"), "/"):
		p.Runner = Landlock
	case end >= 2 && argv[end-2] == "-p" && strings.HasPrefix(argv[end-1], "(version 1)"):
		p.Runner = Seatbelt
	}
	return p
}

// Writable returns the argv with dirs writable too. They must be real paths. An Unknown runner's argv stays as it is.
func (p Plan) Writable(dirs []string) []string {
	profile := slices.Clone(p.profile)
	var added []string
	for _, dir := range dirs {
		switch {
		case p.Runner == Bwrap:
			// With a plain --bind, a directory deleted at this instant would fail the command.
			added = append(added, "--bind-try", dir, dir)
		case p.Runner == Landlock && paths.WithinAny(dir, p.operands("--rw")) == "":
			// Landlock follows links, so naming a directory that a command can swap would only add risk.
			added = append(added, "--rw", dir)
		case p.Runner == Seatbelt:
			profile[len(profile)-1] += ` (allow file-write* (subpath ` + seatbeltString(dir) + `))`
		}
	}
	return slices.Concat(slices.Insert(profile, p.mountPoint(), added...), p.command)
}

// Visible returns the argv with files readable even where bwrap has put an empty /tmp over the host's.
func (p Plan) Visible(files []string) []string {
	var added []string
	hidden, bound := p.operands("--tmpfs"), slices.Concat(p.operands("--bind"), p.operands("--bind-try"))
	for _, file := range files {
		if p.Runner == Bwrap && paths.WithinAny(file, hidden) != "" && paths.WithinAny(file, bound) == "" {
			added = append(added, "--ro-bind-try", file, file)
		}
	}
	return slices.Concat(slices.Insert(slices.Clone(p.profile), p.mountPoint(), added...), p.command)
}

// Names reports whether the profile names dir as writable.
func (p Plan) Names(dir string) bool {
	if p.Runner == Seatbelt {
		return strings.Contains(p.profile[len(p.profile)-1], "(subpath "+seatbeltString(dir)+")")
	}
	return slices.Contains(p.operands("--bind-try"), dir) || slices.Contains(p.operands("--rw"), dir)
}

// mountPoint is where additions go. Under bwrap a later mount covers an earlier one,
// so they follow the empty /tmp, and the stock binds stay on top of them.
func (p Plan) mountPoint() int {
	at := len(p.profile)
	for i, arg := range slices.Backward(p.profile) {
		if arg == "--tmpfs" {
			break
		} else if arg == "--bind" {
			at = i
		}
	}
	return at
}

// operands returns the argument after each use of an option.
func (p Plan) operands(option string) []string {
	var operands []string
	for i := 1; i < len(p.profile); i++ {
		if p.profile[i-1] == option {
			operands = append(operands, p.profile[i])
		}
	}
	return operands
}

func seatbeltString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}
