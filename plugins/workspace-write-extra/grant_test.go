package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestGrantIsExactlyWhatWasNamed(t *testing.T) {
	onEachRunner(t, func(t *testing.T, h *dshtest.Harness) {
		extra, outside, notes := h.Mkdir("extra"), h.Mkdir("outside"), h.Mkdir("home/notes")
		odd, linked := h.Mkdir(`{{cookiecutter.name}} "x" -- $(y)`), h.Mkdir("linked")
		h.Configure(id, dirs(extra, "~/notes", odd, link(t, linked, h.Dir+"/alias")))
		s := h.NewSession()
		writable(t, s, extra, false)
		expect.Lacks(t, s.Prompt(), "Extra writable")

		s.SetPreset(id)
		for _, dir := range []string{extra, h.Mkdir("extra/deep"), notes, odd, linked, s.Workspace} {
			writable(t, s, dir, true)
		}
		for _, dir := range []string{outside, h.Mkdir("extra-sibling"), extra + "/../outside", link(t, outside, extra+"/out"), h.Home} {
			writable(t, s, dir, false)
		}
		dangling := link(t, outside+"/planted", extra+"/dangling")
		expect.Contains(t, s.Run(touch(dangling), write(dangling))[1], "denied")
		expect.Equal(t, expect.Exists(outside+"/planted"), false)
		expect.Contains(t, s.Prompt(), "shell commands and the file tools", notes, "{{cookiecutter.name}}")

		writable(t, h.NewSession(dshtest.In(s.Workspace)), extra, false)
		for _, preset := range []string{"read-only", "workspace-write"} {
			s.SetPreset(preset)
			writable(t, s, extra, false)
			expect.Lacks(t, s.Prompt(), "Extra writable")
		}
		expect.Lines(t, h.Warnings())
	})
}

func TestPresetIsAddedLastAndSurvivesARestart(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dshtest.Map{"extraWritableDirs": []string{extra}, "presetName": "wider"})
	s := h.NewSession()
	listing, _ := s.Command("/permission")
	expect.Equal(t, listing, "current preset workspace-write (available: read-only, workspace-write, danger-full-access, wider)")
	expect.Equal(t, h.Eval(`const { name, sandbox, approval } = ctx.get("permissionPresets").presets.wider; return [name, sandbox, approval].join()`), ",workspace-write,ask")
	s.SetPreset("wider")
	writable(t, s, extra, true)

	h.Stop()
	s.Resume()
	writable(t, s, extra, true)

	// The recorded preset is not enough once the mode has moved on.
	h.Eval(`ctx.get("sessions").get(args[0]).append("sandbox/mode", { mode: "read-only" })`, s.ID)
	writable(t, s, extra, false)
	h.OnApproval(func(dshtest.Approval) bool { return true })
	escalated := touch(extra + "/escalated")
	escalated.Args["sandbox_permissions"], escalated.Args["justification"] = "workspace-write", "test"
	expect.Contains(t, s.Run(escalated)[0], "ran-42")
	expect.Equal(t, expect.Exists(extra+"/escalated"), false)
}

func TestAStockPresetIsNeverWidened(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dshtest.Map{"extraWritableDirs": []string{extra}, "presetName": "workspace-write"})
	s := h.NewSession()
	writable(t, s, extra, false)
	expect.Lines(t, h.Warnings(), `presetName: "workspace-write" belongs to the harness`)

	h.Eval(`ctx.get("permissionPresets").presets.theirs = { sandbox: "workspace-write", approval: "ask" }`)
	h.Configure(id, dshtest.Map{"extraWritableDirs": []string{extra}, "presetName": "theirs"})
	s.SetPreset("theirs")
	writable(t, s, extra, false)
	expect.Lines(t, h.Warnings()[1:], "seam presets did not attach")
}

func TestBadEntriesAreIgnoredWithTheirReason(t *testing.T) {
	h := newHarness(t)
	good, victim, workspace := h.Mkdir("good"), h.Mkdir("victim"), h.Mkdir("workspace")
	reasons := map[string]string{
		"relative/dir":                      "not an absolute path",
		h.Dir + "/missing":                  "does not exist",
		h.WriteFile("file", ""):             "not a directory",
		"/":                                 "is the root directory",
		"/proc":                             "process files",
		"/dev":                              "device files",
		"~":                                 "is the home directory",
		h.Dir:                               "covers the home directory",
		"~/.dsh/profiles":                   "lies inside the harness home",
		h.Mkdir("home/.local"):              "covers direnv's data directory",
		h.Mkdir("home/.config/direnv/lib"):  "inside direnv's config directory",
		link(t, victim, good+"/link"):       "in the extra directory",
		link(t, victim, workspace+"/link"):  "in the workspace",
		link(t, victim, t.TempDir()+"/tmp"): "in the temp directory",
	}
	list := []string{good}
	for entry := range reasons {
		list = append(list, entry)
	}
	h.Configure(id, dirs(list...))
	s := onPreset(h, dshtest.In(workspace))
	writable(t, s, good, true)
	writable(t, s, victim, false)
	writable(t, s, h.Home, false)
	expect.Equal(t, expect.Exists(h.Dir+"/missing"), false)

	status, _ := s.Command("/writable")
	expect.Equal(t, len(h.Warnings()), len(reasons))
	for entry, reason := range reasons {
		_, warning, _ := strings.Cut(h.Stderr(), `"`+entry+`" is ignored`)
		_, line, _ := strings.Cut(status, "Ignored: "+entry+",")
		expect.Contains(t, firstLine(warning), reason)
		expect.Contains(t, firstLine(line), reason)
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func TestADiskThatChanges(t *testing.T) {
	onEachRunner(t, func(t *testing.T, h *dshtest.Harness) {
		steady, fickle, victim := h.Mkdir("steady"), h.Mkdir("parent/fickle"), h.Mkdir("victim/fickle")
		h.WriteSettings(settings(steady, fickle))
		s := onPreset(h)

		expect.OK(t, os.Remove(fickle))
		writable(t, s, steady, true)
		writable(t, s, fickle, false)
		expect.Lines(t, h.Warnings(), "does not exist")
		writable(t, s, h.Mkdir(fickle), true)

		writable(t, s, link(t, victim, fickle), false)
		link(t, filepath.Dir(victim), filepath.Dir(fickle))
		writable(t, s, fickle, false)
		// An edit elsewhere in the list does not adopt the new target.
		h.WriteSettings(settings(fickle))
		writable(t, s, victim, false)
		expect.Contains(t, h.Stderr(), "has been replaced by a symbolic link")
	})
}

func TestASwappedWorkspaceDoesNotMoveTheSandbox(t *testing.T) {
	h := newHarness(t)
	h.Runner = "landlock"
	above, victim := h.Mkdir("code"), h.Mkdir("victim")
	h.Configure(id, dirs(above))
	s := onPreset(h, dshtest.In("code/project"))
	writable(t, s, above, true)

	expect.Contains(t, s.Bash("mv $PWD $PWD.old && ln -s "+victim+" "+s.Workspace+" && echo swapped"), "swapped")
	for _, result := range s.Run(touch(victim+"/a"), write(victim+"/b")) {
		expect.Contains(t, result, "passes through the symbolic link")
	}
	entries, _ := os.ReadDir(victim)
	expect.Equal(t, len(entries), 0)
}

func TestARunnerThatCannotBeExtended(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dirs(extra))
	// A "--" of the runner's own hides the profile from the plugin, and bwrap still confines the command.
	h.Configure("sandbox", dshtest.Map{"runnerCommand": []string{"env", "--", "bwrap"}, "runnerFailureSignatures": []string{"bwrap: "}})
	s := onPreset(h)
	s.Run(touch(extra+"/a"), touch(extra+"/b"), write(extra+"/c"))
	expect.Equal(t, [2]bool{expect.Exists(extra + "/a"), expect.Exists(extra + "/c")}, [2]bool{false, true})
	expect.Lines(t, h.Warnings(), "runner cannot be extended")
	expect.Contains(t, s.Prompt(), "the file tools only")
}

func TestWritableCommand(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dirs(extra))
	s := h.NewSession()
	verdict := func(input, want string) {
		t.Helper()
		text, _ := s.Command(strings.TrimSpace("/writable " + input))
		expect.Contains(t, firstLine(text), want)
	}
	verdict("", "No extra directories are in force: this session is not on the preset")
	verdict(extra, "Not writable: "+extra+" is in the extra directory")
	s.SetPreset(id)
	verdict("", "Extra directories in force: 1")
	verdict("../extra/new", "Writable: "+extra+"/new is in the extra directory")
	verdict("file", "is in the workspace")
	verdict("/tmp/x", "is in a temp directory")
	verdict("~/x", "Not writable: "+h.Home+"/x is outside")
	text, _ := s.Command("/writable")
	expect.Contains(t, text, "In force: "+extra, "Runner: bwrap")
	s.SetPreset("read-only")
	verdict("file", "because this session is read-only")
}
