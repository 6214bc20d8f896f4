package main

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const id = "workspace-write-extra"

func newHarness(t *testing.T) *dshtest.Harness {
	t.Parallel()
	return dshtest.New(t, ".")
}

func onEachRunner(t *testing.T, test func(*testing.T, *dshtest.Harness)) {
	t.Parallel()
	for _, runner := range []string{"bwrap", "landlock"} {
		t.Run(runner, func(t *testing.T) {
			h := newHarness(t)
			h.Runner = runner
			test(t, h)
		})
	}
}

func dirs(list ...string) dshtest.Map { return dshtest.Map{"extraWritableDirs": list} }

func settings(list ...string) string {
	text, _ := json.Marshal(append([]string{}, list...))
	return id + ":\n  extraWritableDirs: " + string(text) + "\n"
}

func onPreset(h *dshtest.Harness, options ...dshtest.SessionOption) *dshtest.Session {
	s := h.NewSession(options...)
	s.SetPreset(id)
	return s
}

func touch(file string) dshtest.Step {
	quoted := "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
	return dshtest.Step{Tool: "bash", Args: dshtest.Map{"command": "echo x > " + quoted + "; echo ran-$((6*7))", "description": "Write"}}
}

func write(file string) dshtest.Step {
	return dshtest.Step{Tool: "write", Args: dshtest.Map{"file_path": file, "content": "x"}}
}

// writable checks that a command and the write tool agree on dir, going by what lands on the disk.
func writable(t *testing.T, s *dshtest.Session, dir string, want bool) {
	t.Helper()
	byCommand, byTool := dir+"/"+rand.Text(), dir+"/"+rand.Text()
	results := s.Run(touch(byCommand), write(byTool))
	expect.Contains(t, results[0], "ran-42")
	if expect.Exists(byCommand) != want || expect.Exists(byTool) != want {
		t.Errorf("%s: want writable=%v, got:\n%s", dir, want, strings.Join(results, "\n"))
	}
}

func link(t *testing.T, target, name string) string {
	t.Helper()
	expect.OK(t, os.RemoveAll(name), os.Symlink(target, name))
	return name
}
