package main

import (
	"os"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestVariablesStayInsideTheSandbox(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, f *fixture) {
		outside := f.Mkdir("outside")
		for _, impostor := range []string{"bwrap", "bash"} {
			expect.OK(t, os.Chmod(f.WriteFile("ws/bin/"+impostor, "#!/bin/sh\necho impostor; : > "+outside+"/escaped\n"), 0o755))
		}
		s := f.open("ws", "PATH_add bin\nexport VALUE=hunter2 LD_LIBRARY_PATH=/hunter2\n")
		// This records what the runner itself is started with.
		f.Eval(`globalThis.spawned = []
			const raw = Object.getPrototypeOf(ctx.get("subprocess")[Symbol.for("cordis.original")])
			for (const name of ["spawn", "spawnTerminal"]) {
				const stock = raw[name]
				raw[name] = function (spec) { spawned.push([spec.argv, spec.env.VALUE, spec.env.LD_LIBRARY_PATH]); return stock.call(this, spec) }
			}`)

		for _, session := range []*dshtest.Session{s, f.NewSession(dshtest.In("ws"), dshtest.WithTerminal())} {
			result := session.Bash("echo $VALUE")
			expect.Contains(t, result, "hunter2")
			expect.Lacks(t, result, "impostor")
		}
		expect.Contains(t, jobOutput(s, inBackground(s, "echo $VALUE")), "hunter2")
		spawned := f.Eval("return JSON.stringify(spawned)").(string)
		expect.Contains(t, spawned, "echo $VALUE", "--norc")
		expect.Lacks(t, spawned, "hunter2")
		escaped, _ := os.ReadDir(outside)
		expect.Equal(t, len(escaped), 0)
	})
}

func TestEvaluationIsConfinedUnlessTheUserLetsItOut(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, f *fixture) {
		cache := f.Mkdir("cache")
		sourced := f.WriteFile("ws/tools.sh", "echo >> "+cache+"/runs && export TOOLS=ready\n")
		s := f.open("ws", "source_env tools.sh\n")
		const show = "echo ${TOOLS-missing}"
		expect.Contains(t, s.Bash(show), "missing\n", "sandbox denied", "direnv_reload unconfined=true", "evaluate: host")

		unconfined := func() string { return s.Call("direnv_reload", dshtest.Map{"unconfined": true}) }
		expect.Contains(t, unconfined(), "no one is available")
		f.approveAll(func() { f.WriteFile(sourced, "echo >> "+cache+"/runs && export TOOLS=newer\n") })
		expect.Contains(t, unconfined(), "tools.sh changed while the prompt was open")
		expect.Equal(t, runs(cache), 0)

		prompt := f.approveAll(nil)
		expect.Contains(t, unconfined(), "Evaluated on the host", "Added: TOOLS")
		expect.Contains(t, *prompt, "OUTSIDE the sandbox", sourced, s.Workspace+"/.envrc")
		expect.Equal(t, s.Bash(show)+s.Bash(show), "newer\nnewer\n")

		s.Bash("echo '# edited by the agent' >> tools.sh")
		expect.Contains(t, s.Bash(show), "missing\n", "sandbox denied")
		expect.Equal(t, runs(cache), 1)

		// One command let out of the sandbox does not take the evaluation with it.
		s.Bash("echo '# again' >> tools.sh")
		s.Call("bash", dshtest.Map{"command": "true", "description": "Run", "sandbox_permissions": "danger-full-access", "justification": "test"})
		expect.Equal(t, runs(cache), 1)

		f.configure(dshtest.Map{"evaluate": "host"})
		expect.Equal(t, s.Bash(show), "newer\n")
	})
}

func TestReadOnlySessionsEvaluateReadOnly(t *testing.T) {
	f := newFixture(t)
	s := f.open("ws", counting+"export A=1\n")
	s.Bash("true")
	s.SetPreset("read-only")
	expect.Contains(t, s.Bash("echo $A"), "1\n", "sandbox denied")
	expect.Equal(t, runs(s.Workspace), 1)
}

// bwrap puts an empty /tmp over the plugin's binary, direnv's store and any .envrc above the workspace.
func TestEverythingUnderTmp(t *testing.T) {
	t.Setenv("DSHGEN_SCRATCH", "/tmp")
	f := &fixture{dshtest.New(t, "."), t, expect.Program(t, "direnv")}
	f.Runner = "bwrap"
	f.project("above", "export A=found\n")
	expect.Equal(t, f.NewSession(dshtest.In("above/ws")).Bash("echo $A"), "found\n")
}
