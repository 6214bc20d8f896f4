package testscripts

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// useChangedCopy makes the harness a copy of itself with one piece of text replaced in one package.
func (b both) useChangedCopy(pkg, old, replacement string) {
	b.t.Helper()
	entry, err := filepath.EvalSymlinks(b.Dsh)
	expect.OK(b.t, err)
	modules, below, _ := strings.Cut(entry, "/node_modules/")
	if _, err := output(".", "cp", "-al", modules+"/node_modules", b.Mkdir("copy")); err != nil {
		run(b.t, ".", "cp", "-a", "--remove-destination", modules+"/node_modules", b.Mkdir("copy"))
	}
	file := filepath.Join(b.Dir, "copy/node_modules/@deepseek-ai", pkg, "lib/index.js")
	source, err := os.ReadFile(file)
	expect.OK(b.t, err, os.Remove(file)) // it is a hard link to the original
	expect.Contains(b.t, string(source), old)
	b.WriteFile(file, strings.ReplaceAll(string(source), old, replacement))
	b.Dsh = filepath.Join(b.Dir, "copy/node_modules", below)
}

func TestAHarnessThatMovedASeam(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]struct{ pkg, old, replacement, seam, found, reach string }{
		"renamed method": {"dsh-fs-sandbox", "checkedTarget(", "fencedTarget(", "checkedTarget", "expected fs.checkedTarget, found no such member", "shell commands only"},
		"changed code": {
			"dsh-fs-sandbox", "under workspace-write mode`, \"FS_SANDBOX_DENIED\"", "under workspace-write mode`, \"FS_DENIED\"",
			"checkedTarget", "found FS_DENIED", "shell commands only",
		},
		"dead method": {
			"dsh-bash-sandbox", "this.ctx.sandbox.confine([", "Object.getPrototypeOf(this.ctx.sandbox).confine.call(this.ctx.sandbox, [",
			"confine", "no longer called", "the file tools only",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := withBoth(t)
			b.useChangedCopy(change.pkg, change.old, change.replacement)

			text, err := output(built, dshgen(), "check", "checkout/plugins/"+extraID, "--dsh", b.Dsh, "--format", "json")
			exit, _ := errors.AsType[*exec.ExitError](err)
			var reports []struct {
				Seams []struct{ Seam, Problem, Loses string }
			}
			expect.OK(t, json.Unmarshal([]byte(text), &reports))
			expect.Equal(t, exit.ExitCode(), 1)
			var failures []string
			for _, seam := range reports[0].Seams {
				if seam.Problem != "" {
					failures = append(failures, fmt.Sprint(seam))
				}
			}
			expect.Lines(t, failures, "{"+change.seam+" expected")
			expect.Contains(t, fmt.Sprint(failures), change.found, "keep the stock sandbox")

			s := b.NewSession()
			s.SetPreset(extraID)
			for i := range 2 {
				s.Bash("touch " + b.extra + "/confine")
				s.Call("write", dshtest.Map{"file_path": fmt.Sprint(b.extra, "/checkedTarget", strings.Repeat("2", i)), "content": ""})
			}
			for _, seam := range []string{"confine", "checkedTarget"} {
				expect.Equal(t, expect.Exists(b.extra+"/"+seam), seam != change.seam)
			}
			expect.Lines(t, b.Warnings(), "seam "+change.seam+" did not attach")
			expect.Contains(t, s.Prompt(), change.reach)
			status, _ := s.Command("/writable")
			expect.Contains(t, status, "Seams that did not attach: "+change.seam)
		})
	}
}

// useLaterShapes runs the harness with its services reshaped to the signatures of later releases.
func (b both) useLaterShapes() {
	reshaper, err := filepath.Abs("testdata/later-shapes.mjs")
	expect.OK(b.t, err)
	patch := b.WriteFile("later.yml", fmt.Sprintf("- insert: [{id: later-shapes, name: %q}]\n", reshaper))
	b.Dsh = b.WriteFile("later-dsh", fmt.Sprintf("#!/bin/bash\n[ \"$1\" = --profile ] && set -- --patch %q \"$@\"\nexec node --import %q %q \"$@\"\n", patch, reshaper, b.Dsh))
	expect.OK(b.t, os.Chmod(b.Dsh, 0o755))
}

func TestCheckOnLaterShapes(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.useLaterShapes()
	report := run(t, built, dshgen(), "check", "checkout/plugins/...", "--dsh", b.Dsh)
	expect.Contains(t, report, `shape "async"`, `shape "execute"`, `shape "catalog"`, `shape "named-order"`, `shape "volatile", fired`, `shape "volatile", not used`)
}

func TestBothPluginsOnLaterShapes(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.useLaterShapes()
	b.Configure(extraID, dshtest.Map{"extraWritableDirs": []string{b.extra}, "selectByDefault": true})
	b.Configure(direnvID, dshtest.Map{"previewBytes": "many"})
	rc := b.WriteFile("ws/.envrc", "export FROM_ENVRC=loaded\n")
	s := b.NewSession(dshtest.In("ws"))
	expect.Contains(t, b.probe(s), "stock granted", "direnv_allow path="+rc)
	expect.Equal(t, b.Eval("return ctx.get('permissionPresets').catalogChanges > 0"), true)

	b.OnApproval(func(dshtest.Approval) bool { return true })
	s.Call("direnv_allow", dshtest.Map{"path": rc})
	expect.Equal(t, b.probe(s), "loaded granted")
	expect.Contains(t, s.Call("write", dshtest.Map{"file_path": b.extra + "/by-write", "content": ""}), "Created")
	job := s.Call("bash", dshtest.Map{"command": "echo $FROM_ENVRC", "description": "Run", "run_in_background": true})
	expect.Contains(t, s.Call("job_output", dshtest.Map{"job_id": strings.Fields(job)[3], "wait": true}), "loaded")
	expect.Contains(t, b.NewSession(dshtest.In("ws")).Prompt(), "Sets: FROM_ENVRC", b.extra)
	child := b.Script(dshtest.Step{Tool: "write", Args: dshtest.Map{"file_path": b.extra + "/by-child", "content": ""}})
	s.Call("subagent", dshtest.Map{"description": "Delegate", "prompt": child.Prompt, "run_in_background": false})
	expect.Equal(t, expect.Exists(b.extra+"/by-child"), true)

	b.Eval("ctx.get('workingDirectory').set(args[0], args[1])", s.ID, b.project("ws/api", "export API=1\n"))
	status, _ := s.Command("/direnv")
	expect.Contains(t, status, "ws/api/.envrc")

	// A volatile edit applies in place, with no reload.
	pid := b.sidecar(extraID)
	b.Eval("await ctx.get('settings').update(args[0], { extraWritableDirs: [] })", extraID)
	expect.Equal(t, b.probe(s), "loaded denied")
	expect.Equal(t, b.sidecar(extraID), pid)
	expect.Lines(t, b.Warnings(), "previewBytes: expected an integer")
}
