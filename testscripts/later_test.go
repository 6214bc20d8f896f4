package testscripts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestCheckOnLaterShapes(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.useLaterShapes()
	report := run(t, built, dshgen(), "check", "checkout/plugins/...", "--dsh", b.Dsh)
	expect.Contains(t, report, `shape "async"`, `shape "execute"`, `shape "catalog"`, `shape "named-order"`, `shape "volatile", fired`,
		`slot "plugins.bundle.config", form service "configForms"`, `slot "conversation.composer"`, `slot "shell.overlay"`)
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

	// A volatile edit applies in place, with no reload.
	pid := b.sidecar(extraID)
	b.Eval("await ctx.get('settings').update(args[0], { extraWritableDirs: [] })", extraID)
	expect.Equal(t, b.probe(s), "loaded denied")
	expect.Equal(t, b.sidecar(extraID), pid)
	expect.Lines(t, b.Warnings(), "previewBytes: expected an integer")

	// The picker offers the preset. Settings does not, and the service's own config knows nothing of it.
	const offered = `const service = ctx.get("permissionPresets"), { options, defaultOptions } = service.catalog()
		const configured = Object.keys(service.ctx.get("loader").entries().find((entry) => entry.fiber?.config?.presets?.["read-only"]).fiber.config.presets)
		return JSON.stringify([options, defaultOptions, configured].map((list) => JSON.stringify(list).includes(args[0])))`
	expect.Equal(t, b.Eval(offered, extraID), "[true,false,false]")

	// The write boundary moves with the session, and the first project is then outside it.
	b.Eval("ctx.get('workingDirectory').set(args[0], args[1])", s.ID, b.project("worktree", "export API=1\n"))
	status, _ := s.Command("/direnv")
	expect.Contains(t, status, "worktree/.envrc")
	expect.Contains(t, s.Call("direnv_allow", dshtest.Map{"path": rc}), "outside the workspace")
	for dir, verdict := range map[string]string{"worktree": "Writable", "ws": "Not writable"} {
		status, _ = s.Command("/writable " + b.Mkdir(dir))
		expect.Equal(t, strings.HasPrefix(status, verdict), true)
		s.Bash("touch " + b.Mkdir(dir) + "/x")
		expect.Equal(t, expect.Exists(b.Mkdir(dir)+"/x"), dir == "worktree")
	}
}

func TestTheKitOnLaterShapes(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.useLaterShapes()
	settings := func(dirs ...string) string { return fmt.Sprintf("%s:\n  extraWritableDirs: %q\n", extraID, dirs) }

	// Settings that are written before the start outlast their import, an edit of the row and a restart.
	b.WriteSettings(settings() + "direnv:\n  previewBytes: 1\n")
	s := b.open()
	expect.Equal(t, b.probe(s), "loaded denied")
	b.Configure(direnvID, dshtest.Map{"enabled": false})
	expect.Equal(t, b.probe(s), "stock denied")
	b.Stop()
	s.Resume()
	expect.Equal(t, b.probe(s), "stock denied")

	// Each text replaces the one before, and wins over the row.
	b.WriteSettings("direnv:\n  enabled: true\n")
	expect.Equal(t, b.probe(s), "loaded granted")
	expect.Equal(t, b.Eval(`return globalThis[Symbol.for("dshgen.plugins")].get("direnv").config.value.previewBytes`), 2048.0)
	expect.Contains(t, s.Prompt(), "<system-reminder>", b.extra)
	b.WriteSettings(settings(b.Mkdir("other")))
	expect.Equal(t, b.probe(s), "stock denied")
	expect.Lines(t, b.Warnings())
}
