package testscripts

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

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
			b.useChangedCopy(edit{change.pkg + "/lib/index.js", change.old, change.replacement})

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

func TestCheckFailsWhenAPartOfThePageCouldNotAppear(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]struct {
		edits []edit
		want  []string
	}{
		"slots": {
			[]edit{{stockScripts, "settings.plugin.item", "moved.card"}, {stockScripts, "shell.overlay", "moved.overlay"}, {stockScripts, "conversation.composer", "moved.composer"}},
			[]string{"(warnings) expected the slot shell.overlay", "(settings-card) expected the slot plugins.bundle.config or settings.plugin.item", "(approval-panel) expected the slot conversation.composer, found none"},
		},
		"services": {
			[]edit{{stockScripts, "settingsScope", "movedScope"}, {conversationScript, "interactions", "waits"}},
			[]string{"(settings-card) expected the service configForms or settingsScope", "(approval-panel) expected the slot conversation.composer to hand over"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := withBoth(t)
			b.useChangedCopy(change.edits...)
			report, err := output(built, dshgen(), "check", "checkout/plugins/"+direnvID, "--dsh", b.Dsh)
			exit, _ := errors.AsType[*exec.ExitError](err)
			expect.Equal(t, exit.ExitCode(), 1)
			var failures []string
			for line := range strings.Lines(report) {
				if strings.HasPrefix(line, "  FAIL") {
					failures = append(failures, strings.Join(strings.Fields(line), " "))
				}
			}
			expect.Lines(t, failures, change.want...)
		})
	}
}
