package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/runtime/approval"
	"github.com/dshgen/dshgen/runtime/direnv"
)

// verdict says in one line how things stand.
func verdict(result direnv.Result) string {
	problem := cmp.Or(result.Problem, "the sandbox seems to have denied it something")
	var line string
	switch result.State {
	case direnv.None:
		line = "No .envrc applies here."
	case direnv.Blocked:
		line = fmt.Sprintf("Blocked: %s is not approved as it is now.", result.RC)
	case direnv.Denied:
		line = fmt.Sprintf("Denied: the user has denied %s.", result.RC)
	case direnv.Pending:
		line = fmt.Sprintf("Approved: %s is evaluated before the next command.", result.RC)
	case direnv.Partial:
		line = fmt.Sprintf("Loaded in part: %s may be incomplete, because %s.", result.RC, problem)
	case direnv.Failed:
		line = fmt.Sprintf("Failed: %s did not load, because %s.", result.RC, problem)
	case direnv.Loaded:
		line = fmt.Sprintf("Loaded: %s.", result.RC)
		if len(result.Exported)+len(result.Removed) == 0 {
			line = fmt.Sprintf("Loaded, and empty: %s changes no variable.", result.RC)
		}
	}
	return approval.Visible(line)
}

// advice gives the ways on from a state that needs attention.
func advice(result direnv.Result) []string {
	dir := approval.Visible(filepath.Dir(result.RC))
	switch {
	case result.State == direnv.Blocked:
		return []string{"To ask the user to approve it, call: direnv_allow path=" + approval.Visible(result.RC)}
	case result.State == direnv.Denied:
		return []string{"That was their choice. They can check it by running direnv status in " + dir}
	case result.LooksDenied:
		return []string{
			"It looks as if the sandbox denied it a write. Nix, mise and the like keep caches outside the workspace.",
			"To ask the user for one evaluation outside the sandbox, call: direnv_reload unconfined=true directory=" + dir,
			"The user can instead make that cache writable for the session, or set the option evaluate: host.",
		}
	case result.TimedOut:
		return []string{"For a slow first load, call direnv_reload with a larger timeoutMs, and directory=" + dir}
	}
	return nil
}

// notice is what the model reads beside a command's output. It is empty when all is well.
func notice(result direnv.Result) string {
	if result.State == direnv.None || result.State == direnv.Loaded {
		return ""
	}
	lines := []string{verdict(result)}
	if result.State != direnv.Partial {
		lines = append(lines, "This command ran without its environment.")
	}
	return "[dsh-direnv] " + strings.Join(append(lines, advice(result)...), "\n[dsh-direnv] ")
}

// briefing is the model's standing context.
func briefing(result direnv.Result) string {
	if result.State == direnv.None {
		return ""
	}
	return "direnv, which sets the environment of shell commands: " + strings.Join(slices.Concat([]string{verdict(result)}, variables(result), advice(result)), "\n")
}

func status(result direnv.Result) string {
	lines := append([]string{verdict(result)}, variables(result)...)
	if result.Evaluated && result.Confined {
		lines = append(lines, "Evaluated in the session's sandbox.")
	} else if result.Evaluated {
		lines = append(lines, "Evaluated on the host, outside any sandbox.")
	}
	return strings.Join(append(lines, advice(result)...), "\n")
}

func reloadReport(result direnv.Result, before []string) string {
	without := func(names, others []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
	}
	return fmt.Sprintf("%s\nAdded: %s\nRemoved: %s", status(result), names(without(result.Exported, before)), names(without(before, result.Exported)))
}

func variables(result direnv.Result) []string {
	var lines []string
	if len(result.Exported) > 0 {
		lines = append(lines, "Sets: "+names(result.Exported))
	}
	if len(result.Removed) > 0 {
		lines = append(lines, "Unsets: "+names(result.Removed))
	}
	return lines
}

func names(list []string) string {
	const most = 200
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
	}
	return cmp.Or(strings.Join(list, ", "), "none")
}
