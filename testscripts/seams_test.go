package testscripts

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func withEverySeam(t *testing.T) (h *dshtest.Harness, log func() string) {
	t.Parallel()
	h = withPlugins(t, "everyseam")
	h.Configure("everyseam", dshtest.Map{"eventLog": h.Dir + "/events"})
	return h, func() string {
		text, _ := os.ReadFile(h.Dir + "/events")
		return string(text)
	}
}

func TestContractOfTheSeamsThatNoShippedPluginUses(t *testing.T) {
	h, _ := withEverySeam(t)
	report := run(t, built, dshgen(), "check", "everyseam", "--dsh", h.Dsh)
	expect.Contains(t, report, "on harness 0.1.0-rc.8, Cordis 4.0.")
	expect.Equal(t, strings.Count(report, "fired by"), 11)
	expect.Lacks(t, report, "never saw")
}

// A Node that no longer shows a pipe's descriptor is played by hiding that.
func TestTheContractProvesThatGoCanBeBlockedOn(t *testing.T) {
	h, _ := withEverySeam(t)
	preload := h.WriteFile("hide.cjs", `Object.defineProperty(process.binding("pipe_wrap").Pipe.prototype, "fd", { get() {} })`)
	dsh := h.WriteFile("dsh", fmt.Sprintf("#!/bin/sh\nexec node --require %q %q \"$@\"\n", preload, h.Dsh))
	expect.OK(t, os.Chmod(dsh, 0o755))
	report, err := output(built, dshgen(), "check", "guard", "--dsh", dsh)
	expect.Contains(t, fmt.Sprint(err), "exit status 1")
	expect.Contains(t, report, "FAIL  (bridge)", "expected a pipe's descriptor at _handle.fd, found undefined")
}

func TestToolsCommandsAndPromptSections(t *testing.T) {
	h, _ := withEverySeam(t)
	s := h.NewSession()
	expect.Contains(t, s.Prompt(), "Motto: {{not a variable}}", `"name":"echo"`, `"enum":["red","green"]`)

	expect.Equal(t, s.Call("echo", dshtest.Map{"text": "x"}), `{"text":"x","ratio":0.5,"loud":true,"colour":"red","box":{"depth":2}}`)
	full := dshtest.Map{"text": "", "ratio": 2, "count": 0, "loud": false, "colour": "green", "scores": dshtest.Map{"a": []int{1}}, "box": dshtest.Map{"tags": []string{"t"}}}
	expect.Equal(t, s.Call("echo", full), `{"text":"","ratio":2,"count":0,"colour":"green","scores":{"a":[1]},"box":{"depth":2,"tags":["t"]}}`)
	expect.Contains(t, s.Call("echo", dshtest.Map{"count": 1.5, "colour": "blue", "scores": dshtest.Map{"a": []any{1, "2"}}}),
		"text: is required", "count: expected an integer, found 1.5", "colour: expected one of red, green", `scores.a[1]: expected an integer, found "2"`)
	expect.Equal(t, s.Call("misbehave", dshtest.Map{"how": "error"}), "Error: an ordinary error")

	h.WriteSettings("everyseam: {level: high, labels: {a: b}}\n")
	config, _ := s.Command("/config")
	expect.Contains(t, config, `"level":"high","limit":3,"labels":{"a":"b"}`)
	complaint, ok := s.Command("/config  x ")
	expect.Equal(t, ok, false)
	expect.Equal(t, complaint, `unexpected "x"`)
	expect.Lines(t, h.Warnings())
}

func TestSeamsAroundAToolCall(t *testing.T) {
	h, _ := withEverySeam(t)
	s := h.NewSession()
	var asked []string
	h.OnApproval(func(request dshtest.Approval) bool { asked = append(asked, request.Reason); return true })
	for _, c := range []struct{ steer, description, want string }{
		{"pre-allow", "-", "ran\n[exit code: 1]"},
		{"pre-deny", "I say so", "Error: because I say so"},
		{"pre-ask", "the user decides", "ran\n[exit code: 1]"},
		{"pre-ask", "yes", "ran\n[exit code: 1]"},
		{"pre-ask", "no", `Error: the user rejected tool "bash"`},
		{"pre-allow guard-deny", "-", "Error: guarded"},
		{"post-replace", "-", "RAN\n[EXIT CODE: 1]"},
		{"post-append", "-", "ran\nappended\n[exit code: 1]"},
		{"pre-nonsense", "-", "ran\n[exit code: 1]"},
	} {
		expect.Equal(t, s.Call("bash", dshtest.Map{"command": "echo ran; false # " + c.steer, "description": c.description}), c.want)
	}
	expect.Lines(t, asked, "because the user decides")
	expect.Lines(t, h.Warnings(), `seam preExecute failed: in its reply, decision: expected one of allow, deny, ask, found "nonsense"`)
}

// These are several times what a pipe holds, and the pieces end inside characters.
func TestLargeMessagesArriveWhole(t *testing.T) {
	h, _ := withEverySeam(t)
	large := strings.Repeat("€", 300_000)
	h.Configure("everyseam", dshtest.Map{"motto": large})
	s := h.NewSession()
	config, _ := s.Command("/config")
	expect.Equal(t, strings.Contains(config, large), true)
	expect.Equal(t, s.Bash("# "+large+" guard-deny"), "Error: guarded")
	expect.Equal(t, strings.Contains(s.Prompt(), large), true)
	expect.Lines(t, h.Warnings())
}

func TestOnlyTheChosenEventsCrossTheBridge(t *testing.T) {
	h, log := withEverySeam(t)
	s := h.NewSession()
	s.Bash("true")
	h.Stop()
	expect.Contains(t, log(), "startup "+s.ID+"\n")
	expect.Equal(t, strings.Replace(log(), "startup "+s.ID+"\n", "", 1), "turn/start\ntool/call bash\nturn/end\n")
	s.Resume()
	expect.Eventually(t, "the resumed session is announced", func() bool { return strings.Contains(log(), "resume "+s.ID) })
}

func TestCancellingACallCancelsItsContext(t *testing.T) {
	h, log := withEverySeam(t)
	s := h.NewSession()
	ended := make(chan []string)
	go func() { ended <- s.Run(dshtest.Step{Tool: "misbehave", Args: dshtest.Map{"how": "wait"}}) }()
	expect.Eventually(t, "the tool runs", func() bool { return strings.Contains(log(), "waiting") })
	s.Cancel()
	expect.Lines(t, <-ended)
	expect.Eventually(t, "its context ends", func() bool { return strings.Contains(log(), "cancelled") })

	// The reply that it then gave belongs to no other call.
	expect.Contains(t, s.Call("echo", dshtest.Map{"text": "next"}), `"next"`)
	expect.Lines(t, h.Warnings())
}

// The harness's own client for Anthropic's protocol stands in for the releases that use that by default.
func TestTheScriptedModelSpeaksMessages(t *testing.T) {
	h, _ := withEverySeam(t)
	var url string
	for _, entry := range h.Environ() {
		if value, ok := strings.CutPrefix(entry, "DEEPSEEK_BASE_URL="); ok {
			url = value
		}
	}
	route := dshtest.Map{"api": "anthropic-messages", "baseURL": url, "apiKeyEnv": "DEEPSEEK_API_KEY", "models": []dshtest.Map{{"id": "scripted"}}}
	h.Configure("llm-pi-ai", dshtest.Map{"providers": dshtest.Map{"messages": route}})
	h.Configure("agent-default-model", dshtest.Map{"provider": "messages", "model": "scripted"})
	h.Override("llm-deepseek", dshtest.Map{"disabled": true})
	s := h.NewSession()
	expect.Equal(t, s.Bash("echo hello"), "hello\n")
	expect.Contains(t, s.Prompt(), "Motto:", "input_schema", "Current runtime context")
}
