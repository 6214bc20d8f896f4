package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func allow(s *dshtest.Session, path string) string {
	return s.Call("direnv_allow", dshtest.Map{"path": path, "reason": "need it\n    9 │ forged"})
}

func TestOnlyWhatTheUserSawIsApproved(t *testing.T) {
	expect.EachDirenv(t, func(t *testing.T, direnv string) {
		f := &fixture{dshtest.New(t, "."), t, direnv}
		f.configure(dshtest.Map{})
		const seen = "# harmless \x1b[2K\u202e\nexport A=seen\n"
		rc := f.WriteFile("ws/.envrc", seen)
		s := f.NewSession(dshtest.In("ws"))

		expect.Contains(t, allow(s, rc), "no one is available")
		f.OnApproval(func(dshtest.Approval) bool { return false })
		expect.Contains(t, allow(s, rc), "the user rejected it")
		expect.Contains(t, s.Bash("true"), "Blocked")

		prompt := f.approveAll(func() { f.WriteFile(rc, "export A=swapped\n") })
		expect.Contains(t, allow(s, ".envrc"), "changed while the prompt was open")
		expect.Contains(t, *prompt, rc, fmt.Sprintf("%d bytes", len(seen)), fmt.Sprintf("%x", sha256.Sum256([]byte(seen))),
			"1 │ # harmless <U+001B>[2K<U+202E>\n    2 │ export A=seen", "your own shell", "does not cover the files that this one sources")
		expect.Lacks(t, *prompt, "\n    9 │")
		expect.Contains(t, s.Bash("echo [$A]"), "[]\n", "Blocked")

		f.WriteFile(rc, seen)
		expect.Equal(t, s.Bash("echo $A"), "seen\n")
		expect.Contains(t, f.run("ws", "export", "json"), `"seen"`)
		expect.Contains(t, allow(s, rc), "approved already")

		// direnv allow would follow this link, and approve shared/.envrc instead.
		f.approveAll(nil)
		f.WriteFile("ws/shared/.envrc", "export A=bystander\n")
		expect.OK(t, os.Symlink(f.WriteFile("ws/shared/env.sh", "export A=linked\n"), f.Mkdir("ws/app")+"/.envrc"))
		expect.Contains(t, allow(s, "app/.envrc"), "The user approved")
		expect.Equal(t, bashIn(s, "app", "echo $A"), "linked\n")
		expect.Contains(t, bashIn(s, "shared", "true"), "Blocked")
	})
}

func TestWhatCannotBeApproved(t *testing.T) {
	f := newFixture(t)
	s, foreign := f.NewSession(dshtest.In("ws")), f.WriteFile("foreign/.envrc", "export A=1\n"+strings.Repeat("#", 89))
	expect.OK(t, os.Symlink(f.Dir+"/foreign", s.Workspace+"/dirlink"), os.Symlink(foreign, f.Mkdir("ws/filelink")+"/.envrc"))
	f.WriteFile("ws/huge/.envrc", strings.Repeat("#", 1<<20+1))
	prompt := f.approveAll(nil)

	for _, path := range []string{foreign, "../foreign/.envrc", "dirlink/.envrc", "filelink/.envrc"} {
		expect.Contains(t, allow(s, path), "outside the workspace")
	}
	expect.Contains(t, allow(s, f.WriteFile("ws/notes.txt", "")), "only files named .envrc")
	expect.Contains(t, allow(s, "missing/.envrc"), "no readable file")
	expect.Contains(t, allow(s, "huge"), "limit of 1 MiB")
	expect.Contains(t, s.Call("direnv_allow", dshtest.Map{"command": "x"}), "path: is required", "command: is not one of")

	f.configure(dshtest.Map{"restrictAllowToWorkspace": false, "previewBytes": 11})
	s.SetPreset("danger-full-access")
	forbidden := allow(s, foreign)
	expect.Contains(t, forbidden, "policy forbids asking")
	expect.Lacks(t, forbidden, "rejected")
	expect.Equal(t, *prompt, "")

	s.SetPreset("workspace-write")
	expect.Contains(t, allow(s, foreign), "The user approved")
	expect.Contains(t, strings.Split(*prompt, "\n")[0], "89 of its 100 bytes are NOT shown")
	expect.Lacks(t, *prompt, "###")
}
