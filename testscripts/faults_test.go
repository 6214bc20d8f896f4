package testscripts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// children lists the processes that a process has started, zombies included.
func children(pid int) []int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	var pids []int
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for _, field := range strings.Fields(string(text)) {
			child, _ := strconv.Atoi(field)
			pids = append(pids, child)
		}
	}
	return pids
}

func descendants(pid int) []int {
	all := children(pid)
	for _, child := range all {
		all = append(all, descendants(child)...)
	}
	return all
}

// sidecarOf returns the process of one of the harness's plugins.
func sidecarOf(t testing.TB, h *dshtest.Harness, id string) (pid int) {
	t.Helper()
	expect.Eventually(t, id+" has a process", func() bool {
		for _, pid = range children(h.Pid()) {
			if argv, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.HasSuffix(string(argv), "/"+id+"\x00serve\x00") {
				return true
			}
		}
		return false
	})
	return pid
}

func (b both) sidecar(id string) int {
	b.t.Helper()
	return sidecarOf(b.t, b.Harness, id)
}

func (b both) binary(id string) string {
	return filepath.Join(b.Home, ".dsh/profiles", b.Profile, "node_modules/dsh-"+id, "bin", runtime.GOOS+"-"+runtime.GOARCH, id)
}

func (b both) recovers(s *dshtest.Session) {
	b.t.Helper()
	expect.Eventually(b.t, "both features are back", func() bool { return b.probe(s) == "loaded granted" })
}

func TestASidecarDiesOrFreezes(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	// The restarted process must get this config, and not the row's.
	stale := b.Mkdir("stale")
	b.Configure(extraID, dshtest.Map{"extraWritableDirs": []string{stale}})
	s := b.open()
	b.WriteSettings(extraID + ": {extraWritableDirs: [" + b.extra + "]}\n")

	for _, id := range []string{extraID, direnvID} {
		for signal, cause := range map[syscall.Signal]string{syscall.SIGKILL: "was killed by SIGKILL", syscall.SIGSTOP: "answer"} {
			before, pid := len(b.Warnings()), b.sidecar(id)
			expect.OK(t, syscall.Kill(pid, signal))
			expect.OneOf(t, b.probe(s), "loaded granted", map[string]string{extraID: "loaded denied", direnvID: "stock granted"}[id])
			b.recovers(s)
			expect.Lines(t, b.Warnings()[before:], cause)
			expect.Equal(t, expect.Running(pid), false)
		}
	}
	s.Bash("touch " + stale + "/x")
	expect.Equal(t, expect.Exists(stale+"/x"), false)
}

func TestGoCodeMisbehaves(t *testing.T) {
	t.Parallel()
	b := withBoth(t, "everyseam")
	s := b.open()
	misbehave := func(how string) func() string {
		return func() string { return s.Call("misbehave", dshtest.Map{"how": how}) }
	}
	command := func(text string) func() string { return func() string { return s.Bash(text) } }
	for _, fault := range []struct {
		cause           func() string
		result, warning string
	}{
		{misbehave("print"), "returned", "printed to stdout"},
		{misbehave("panic"), "panic: in a tool (at main.go:", "misbehave failed: panic: in a tool"},
		{command("echo ran # guard-panic"), "ran\n", "seam toolGuard failed: panic: in a seam"},
		{command("echo ran # guard-hang"), "ran\n", "did not answer toolGuard within 3 s"},
		{misbehave("crash"), "exited with status 2", "exited with status 2"},
	} {
		before := len(b.Warnings())
		for range 2 {
			expect.Contains(t, fault.cause(), fault.result)
			expect.Eventually(t, "the plugin answers", func() bool { return s.Bash("true # guard-deny") == "Error: guarded" })
		}
		expect.Equal(t, b.probe(s), "loaded granted")
		expect.Lines(t, b.Warnings()[before:], fault.warning)
	}
	expect.Contains(t, b.Stderr(), "a stray line", "panic: in a goroutine")
}

func TestTheBinaryCannotRun(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	s := b.open()
	// Installed files are links into pnpm's store, so they are replaced and never edited.
	replace := func(file, content string, mode os.FileMode) {
		expect.OK(t, os.RemoveAll(file), os.WriteFile(file, []byte(content), mode))
	}
	for _, fault := range []struct {
		cause string
		apply func(binary string)
	}{
		{"is not executable", func(binary string) { replace(binary, "#!/bin/sh\n", 0o644) }},
		{"is for another platform (darwin/arm64)", func(binary string) { replace(binary, "\xcf\xfa\xed\xfe\x0c\x00\x00\x01", 0o755) }},
		{"exited with status 7", func(binary string) { replace(binary, "#!/bin/sh\nexit 7\n", 0o755) }},
		{"is missing", func(binary string) { expect.OK(t, os.Remove(binary)) }},
		{"built for another platform (plan9-arm)", func(binary string) {
			expect.OK(t, os.Rename(filepath.Dir(binary), filepath.Join(binary, "../../plan9-arm")))
		}},
	} {
		b.Stop()
		before := len(b.Warnings())
		fault.apply(b.binary(extraID))
		fault.apply(b.binary(direnvID))
		s.Resume()
		expect.Equal(t, b.probe(s), "stock denied")
		expect.Lines(t, b.Warnings()[before:], "[dsh-direnv]", "[dsh-workspace-write-extra]")
		expect.Equal(t, strings.Count(strings.Join(b.Warnings()[before:], ""), fault.cause), 2)
	}
}

func TestAnUpgradeLeavesTheRunningHarnessOnItsVersion(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	s := b.open()
	expect.Equal(t, b.probe(s), "loaded granted")

	// The new version's programs are no use to the old wrappers.
	b.WriteFile("upgrade/package/package.json", `{"name": "dsh-direnv", "version": "9.0.0"}`)
	expect.OK(t, os.Chmod(b.WriteFile("upgrade/package/bin/"+runtime.GOOS+"-"+runtime.GOARCH+"/direnv", "#!/bin/sh\nexit 9\n"), 0o755))
	run(t, b.Dir+"/upgrade", "tar", "-czf", "new.tgz", "package")
	upgrade := exec.Command(b.Dsh, "plugin", "--profile", "headless", "add", b.Dir+"/upgrade/new.tgz")
	upgrade.Dir, upgrade.Env = b.Dir, b.Environ()
	expect.OK(t, upgrade.Run())
	expect.Contains(t, readFile(t, b.binary(direnvID)), "exit 9")

	b.project("ws", "export FROM_ENVRC=reloaded\n")
	expect.Equal(t, b.probe(s), "reloaded granted")
	expect.OK(t, syscall.Kill(b.sidecar(direnvID), syscall.SIGKILL))
	expect.Eventually(t, "direnv is back", func() bool { return len(b.Warnings()) > 0 && b.probe(s) == "reloaded granted" })

	// Without the copies that it runs from, commands are stock.
	copies := b.Home + "/.dsh/dshgen-running"
	expect.OK(t, os.Remove(fmt.Sprintf("%s/%d-direnv/exec_helper", copies, b.Pid())))
	expect.Equal(t, b.probe(s)+", "+b.probe(s), "stock granted, stock granted")
	expect.Lines(t, b.Warnings(), "was killed", "is gone")
	b.Stop()
	left, err := os.ReadDir(copies)
	expect.OK(t, err)
	expect.Equal(t, len(left), 0)
}

func TestNoProcessOutlivesTheHarness(t *testing.T) {
	t.Parallel()
	for _, runner := range []string{"bwrap", "landlock"} {
		for _, ending := range []string{"exit", "kill"} {
			t.Run(runner+"-"+ending, func(t *testing.T) {
				t.Parallel()
				b := withBoth(t)
				b.Runner = runner
				b.Configure(direnvID, dshtest.Map{"probeTimeoutMs": 600_000})
				s := b.NewSession(dshtest.In(b.project("ws", "(touch started; sleep 600)\n")))
				expect.Eventually(t, "the .envrc runs", func() bool { return expect.Exists(s.Workspace + "/started") })
				family := descendants(b.Pid())
				expect.Equal(t, len(family) >= 6, true)

				if ending == "kill" {
					expect.OK(t, syscall.Kill(b.sidecar(extraID), syscall.SIGSTOP), syscall.Kill(b.Pid(), syscall.SIGKILL))
				}
				b.Stop()
				for _, pid := range family {
					expect.Eventually(t, fmt.Sprint("process ", pid, " is gone"), func() bool { return !expect.Running(pid) })
				}
				expect.Lines(t, b.Warnings())
			})
		}
	}
}

func TestTwentySessionsStayApart(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.Configure(direnvID, dshtest.Map{"probeTimeoutMs": 120_000})
	b.Start()
	var sessions sync.WaitGroup
	for i := range 20 {
		s := b.NewSession(dshtest.In(b.project(fmt.Sprint("ws", i), fmt.Sprintf("export OWNER=%d ONLY_%[1]d=1\n", i))))
		preset := []string{extraID, "workspace-write", "read-only"}[i%3]
		s.SetPreset(preset)
		steps := make([]dshtest.Step, 50)
		for n := range steps {
			command := fmt.Sprintf(`printf "%d $OWNER ${!ONLY_*} "; touch %s/%d 2>&- && printf granted || printf denied`, n, b.extra, i)
			steps[n] = dshtest.Step{Tool: "bash", Args: dshtest.Map{"command": command, "description": "Probe"}}
		}
		sessions.Go(func() {
			results := s.Run(steps...)
			expect.Equal(t, len(results), len(steps))
			for n, result := range results {
				expect.Equal(t, result, fmt.Sprintf("%d %d ONLY_%[2]d %s", n, i, map[bool]string{true: "granted", false: "denied"}[preset == extraID]))
			}
		})
	}
	sessions.Wait()
	expect.Lines(t, b.Warnings())
}
