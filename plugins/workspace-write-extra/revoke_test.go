package main

import (
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestLiveSettings(t *testing.T) {
	h := newHarness(t)
	first, second := h.Mkdir("first"), h.Mkdir("second")
	h.Configure(id, dirs(first))
	one, other := onPreset(h), onPreset(h)

	h.WriteSettings(settings(second))
	for _, s := range []*dshtest.Session{one, other} {
		writable(t, s, first, false)
		writable(t, s, second, true)
	}
	expect.Lines(t, h.Warnings())

	// No slip gives back the row's directory, which the settings had taken away.
	for _, edit := range []struct {
		yaml, warning string
		first, second bool
	}{
		{id + ":\n  extraWritableDirs: [" + second + ", 7]\n", "extraWritableDirs[1]: expected a string, found 7", false, true},
		{id + ": [\n", "invalid document", false, true},
		{id + ":\n  extraWritableDirs: " + second + "\n", "extraWritableDirs: expected a list", false, false},
		{id + ":\n  extraWritableDir: [" + second + "]\n", "extraWritableDir: is not one of the live settings", false, false},
		{id + ":\n  extraWritableDirs:[" + second + "]\n", "must be an object", false, false},
		{id + ":\nextraWritableDirs: [" + second + "]\n", "must be indented", false, false},
	} {
		before := len(h.Warnings())
		h.WriteSettings(edit.yaml)
		writable(t, one, first, edit.first)
		writable(t, one, second, edit.second)
		expect.Lines(t, h.Warnings()[before:], edit.warning)
	}

	h.Stop()
	one.Resume()
	writable(t, one, first, false)

	// Deleting the last line of the list, or of the section, is how people revoke.
	for _, emptied := range []string{id + ":\n  extraWritableDirs:\n", id + ":\n"} {
		h.WriteSettings(settings(second))
		h.WriteSettings(emptied)
		writable(t, one, second, false)
	}
}

func TestInvalidConfigNamesTheFieldAndStillBoots(t *testing.T) {
	h := newHarness(t)
	h.Configure(id, dshtest.Map{"extraWritableDirs": h.Mkdir("extra"), "selectByDefault": "yes", "presetNmae": "x"})
	writable(t, onPreset(h), h.Dir+"/extra", false)
	expect.Lines(t, h.Warnings(), "extraWritableDirs: expected a list", "selectByDefault: expected a boolean", "presetNmae: is not one of")
}

func TestReloadsNeverBringAGrantBack(t *testing.T) {
	h := newHarness(t)
	revoked, kept := h.Mkdir("revoked"), h.Mkdir("kept")
	h.Configure(id, dirs(revoked, kept))
	s := onPreset(h)
	h.Configure(id, dirs(kept))

	for _, reload := range []struct {
		row    string
		config dshtest.Map
	}{{"sandbox", dshtest.Map{"probeTimeoutMs": 6000}}, {"fs-sandbox", dshtest.Map{"cwd": h.Dir}}, {"settings", dshtest.Map{"debounceMs": 90}}} {
		h.Configure(reload.row, reload.config)
		writable(t, s, revoked, false)
		writable(t, s, kept, true)
	}

	h.Override(id, dshtest.Map{"disabled": true})
	writable(t, s, kept, false)
	listing, _ := s.Command("/permission")
	expect.Contains(t, listing, "workspace-write")
	expect.Lacks(t, listing, id)
	expect.Lines(t, h.Warnings())
}

func TestSubagentsHaveWhatTheirParentHasNow(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dirs(extra))
	delegate := func(parent *dshtest.Session, tool string, steps ...dshtest.Step) *dshtest.Script {
		child := h.Script(steps...)
		parent.Call(tool, dshtest.Map{"description": "Delegate", "prompt": child.Prompt, "run_in_background": false})
		expect.Equal(t, len(child.Results()), len(steps))
		return child
	}
	landed := func(names ...string) (found []string) {
		for _, name := range names {
			if expect.Exists(extra + "/" + name) {
				found = append(found, name)
			}
		}
		return found
	}

	for _, tool := range []string{"subagent", "subagent_fork"} {
		parent := onPreset(h)
		child := delegate(parent, tool, touch(extra+"/"+tool+"-a"), write(extra+"/"+tool+"-b"))
		expect.Contains(t, child.Told(), extra, "Approval prompts are disabled")

		revoking := touch(extra + "/" + tool + "-c")
		revoking.Before = func() { parent.SetPreset("workspace-write") }
		delegate(parent, tool, revoking, write(extra+"/"+tool+"-d"))
		// A fork's seed still records the preset.
		delegate(parent, tool, touch(extra+"/"+tool+"-e"))
		expect.Equal(t, strings.Join(landed(tool+"-a", tool+"-b", tool+"-c", tool+"-d", tool+"-e"), " "), tool+"-a "+tool+"-b")
	}
}

func TestSelectByDefault(t *testing.T) {
	h := newHarness(t)
	extra := h.Mkdir("extra")
	h.Configure(id, dshtest.Map{"extraWritableDirs": []string{extra}, "selectByDefault": true})
	s := h.NewSession()
	writable(t, s, extra, true)

	// It is for new sessions only, and does not overrule a stricter default.
	s.SetPreset("workspace-write")
	h.Stop()
	h.WriteSettings("permission:\n  defaultPreset: read-only\n")
	s.Resume()
	writable(t, s, extra, false)
	listing, _ := h.NewSession().Command("/permission")
	expect.Contains(t, listing, "current preset read-only")
}

func TestAnOpenTerminalIsEndedWithItsGrant(t *testing.T) {
	onEachRunner(t, func(t *testing.T, h *dshtest.Harness) {
		extra := h.Mkdir("extra")
		h.Configure(id, dirs(extra))
		untouched := h.NewSession(dshtest.WithTerminal())
		untouched.Bash("kept=still-here")

		for _, revoke := range []struct {
			name, reason string
			do           func(*dshtest.Session)
		}{
			{"preset", "no longer may", func(s *dshtest.Session) { s.SetPreset("workspace-write") }},
			{"settings", "no longer may", func(*dshtest.Session) { h.WriteSettings(settings()) }},
			{"unload", "was unloaded", func(*dshtest.Session) { h.Override(id, dshtest.Map{"disabled": true}) }},
		} {
			h.WriteSettings(settings(extra))
			s := onPreset(h, dshtest.WithTerminal())
			s.Run(touch(extra + "/before-" + revoke.name))
			expect.Equal(t, expect.Exists(extra+"/before-"+revoke.name), true)

			revoke.do(s)
			after := touch(extra + "/after-" + revoke.name)
			results := s.Run(after, after)
			expect.Equal(t, expect.Exists(extra+"/after-"+revoke.name), false)
			expect.Contains(t, results[1], "ran-42")
			expect.Contains(t, h.Warnings()[len(h.Warnings())-1], s.ID+" was ended", revoke.reason)
			if revoke.name != "unload" {
				expect.Contains(t, results[0], "The persistent terminal was ended", revoke.reason)
			}
		}
		expect.Contains(t, untouched.Bash("echo $kept"), "still-here")
	})
}
