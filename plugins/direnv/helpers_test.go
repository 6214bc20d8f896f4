package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

type fixture struct {
	*dshtest.Harness
	t      *testing.T
	direnv string
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	return &fixture{dshtest.New(t, "."), t, expect.Program(t, "direnv")}
}

// inEachSandbox runs a test on every pairing of direnv and runner.
func inEachSandbox(t *testing.T, test func(*testing.T, *fixture)) {
	expect.EachDirenv(t, func(t *testing.T, direnv string) {
		for _, runner := range []string{"bwrap", "landlock"} {
			t.Run(runner, func(t *testing.T) {
				f := newFixture(t)
				f.Runner, f.direnv = runner, direnv
				f.configure(dshtest.Map{})
				test(t, f)
			})
		}
	})
}

func (f *fixture) configure(config dshtest.Map) {
	config["executable"] = f.direnv
	f.Configure("direnv", config)
}

// run runs direnv as the user would in their own shell, with the scratch home.
func (f *fixture) run(dir string, args ...string) string {
	f.t.Helper()
	cmd := exec.Command(f.direnv, args...)
	cmd.Dir, cmd.Env = f.Mkdir(dir), f.Environ()
	output, err := cmd.Output()
	expect.OK(f.t, err)
	return string(output)
}

// project writes an approved .envrc, and returns its folder.
func (f *fixture) project(dir, envrc string) string {
	f.t.Helper()
	f.WriteFile(dir+"/.envrc", envrc)
	f.run(dir, "allow")
	return f.Mkdir(dir)
}

func (f *fixture) open(dir, envrc string) *dshtest.Session {
	f.t.Helper()
	return f.NewSession(dshtest.In(f.project(dir, envrc)))
}

// approveAll approves every request, and keeps the last prompt.
func (f *fixture) approveAll(meanwhile func()) *string {
	prompt := new(string)
	f.OnApproval(func(request dshtest.Approval) bool {
		if *prompt = request.Reason; meanwhile != nil {
			meanwhile()
		}
		return true
	})
	return prompt
}

func bashIn(s *dshtest.Session, workdir, command string) string {
	return s.Call("bash", dshtest.Map{"command": command, "description": "Run", "workdir": workdir})
}

func inBackground(s *dshtest.Session, command string) (jobID string) {
	started := s.Call("bash", dshtest.Map{"command": command, "description": "Run", "run_in_background": true})
	return strings.TrimPrefix(started, "started background job ")
}

func jobOutput(s *dshtest.Session, jobID string) string {
	return s.Call("job_output", dshtest.Map{"job_id": jobID, "wait": true})
}

// counting is a line for an .envrc that lets runs count its evaluations.
const counting = "echo >> runs\n"

func runs(dir string) int {
	text, _ := os.ReadFile(dir + "/runs")
	return len(text)
}
