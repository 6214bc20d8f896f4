package direnv

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// environment maps names to values.
type environment map[string]string

// What the harness does to the environment of every command: it withholds some names and sets others.
var (
	withheld        = regexp.MustCompile(`(?i)KEY|PASSWORD|SECRET|TOKEN|^DSH_`)
	commandDefaults = environment{"NO_COLOR": "1", "TERM": "dumb", "PAGER": "cat", "GIT_PAGER": "cat"}
)

var portableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func parseEnviron(environ []string) environment {
	env := environment{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return env
}

func (e environment) get(name string) string { return e[name] }

func (e environment) list() []string {
	environ := make([]string, 0, len(e))
	for name, value := range e {
		environ = append(environ, name+"="+value)
	}
	return environ
}

// forCommand returns what a command inherits from a harness that runs in e.
func (e environment) forCommand() environment {
	env := maps.Clone(e)
	maps.DeleteFunc(env, func(name, _ string) bool { return withheld.MatchString(name) })
	maps.Copy(env, commandDefaults)
	return env
}

// unloaded returns e as it was before direnv's hook changed it, in the shell that started the harness.
// That may bring secrets back, so forCommand must come after it.
func (e environment) unloaded() environment {
	env := maps.Clone(e)
	var diff struct{ P, N environment }
	if decodeState(e["DIRENV_DIFF"], &diff) == nil {
		maps.DeleteFunc(env, func(name, _ string) bool { _, added := diff.N[name]; return added })
		maps.Copy(env, diff.P)
	}
	// The first of these holds old and new values, secrets included.
	for _, name := range []string{"DIRENV_DIFF", "DIRENV_DIR", "DIRENV_FILE", "DIRENV_WATCHES"} {
		delete(env, name)
	}
	return env
}

// changesTo returns what turns e into target.
func (e environment) changesTo(target environment) (set environment, unset []string) {
	set = environment{}
	for name, value := range target {
		if old, had := e[name]; (!had || old != value) && portableName.MatchString(name) {
			set[name] = value
		}
	}
	for name := range e {
		if _, kept := target[name]; !kept && portableName.MatchString(name) {
			unset = append(unset, name)
		}
	}
	slices.Sort(unset)
	return set, unset
}

// withExport applies the output of direnv export json, less the names that belong to the harness or to direnv.
func (e environment) withExport(export map[string]*string) environment {
	env := maps.Clone(e)
	for name, value := range export {
		switch {
		case strings.HasPrefix(strings.ToUpper(name), "DSH_") || strings.HasPrefix(name, "DIRENV_"):
		case value == nil:
			delete(env, name)
		default:
			env[name] = *value
		}
	}
	return env
}

// lookPath finds a program on e's PATH. A relative entry would point into the workspace, and is passed over.
func (e environment) lookPath(name string) (string, error) {
	dirs := []string{""}
	if !strings.Contains(name, "/") {
		dirs = filepath.SplitList(e["PATH"])
	}
	for _, dir := range dirs {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && filepath.IsAbs(path) && !info.IsDir() && info.Mode()&0o111 != 0 {
			return path, nil
		}
	}
	return "", fmt.Errorf("the program %q was not found on PATH or as an absolute path", name)
}

// decodeState reads DIRENV_DIFF or DIRENV_WATCHES: JSON, then zlib, then URL-safe base64.
func decodeState(encoded string, into any) error {
	compressed, err := base64.URLEncoding.DecodeString(encoded)
	if err != nil {
		return err
	}
	text, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	return json.NewDecoder(text).Decode(into)
}
