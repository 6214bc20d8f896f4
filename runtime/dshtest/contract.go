package dshtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Proof is an action that must make a seam fire. Generated contract tests list them.
// Args, Settings, With, Request and Reply are JSON.
type Proof struct {
	Seam     string
	Terminal bool
	Tool     string
	Args     string
	Command  string
	Settings string
	With     string
	Request  string
	Reply    string
	Expect   string
}

// verdict is one line of dshgen check.
type verdict struct {
	Seam    string `json:"seam"`
	By      string `json:"by"` // what was done to make it fire
	Shape   string `json:"shape,omitempty"`
	Idle    string `json:"idle,omitempty"`
	Fired   bool   `json:"fired"`
	Problem string `json:"problem,omitempty"`
	Loses   string `json:"loses,omitempty"`
	// Unseen lists the declared fields that the harness never gave. It may have had none, or their path is wrong.
	Unseen []string `json:"unseen,omitempty"`
}

// Contract installs the plugin in the current folder, and proves its seams and its browser half on the real harness.
// Each proof's reply is given in the plugin's place: what is tested is the harness's side, and no tool really runs.
func Contract(t *testing.T, id string, proofs []Proof) {
	h := New(t, ".")
	h.OnApproval(func(Approval) bool { return true })
	var report struct {
		Harness       string        `json:"harness"`
		Cordis        string        `json:"cordis"`
		BridgeProblem string        `json:"bridgeProblem,omitempty"`
		Seams         []verdict     `json:"seams"`
		Browser       []partVerdict `json:"browser"`
	}
	version := exec.Command(h.Dsh, "--version")
	version.Dir, version.Env = h.Dir, h.Environ()
	output, err := version.Output()
	h.must(err)
	report.Harness = strings.TrimSpace(string(output))
	h.do(&report.Cordis, "cordisVersion", nil)

	h.do(&report.BridgeProblem, "proveBridge", Map{"plugin": id})
	if report.BridgeProblem != "" {
		t.Errorf("a blocking call did not reach the Go half: %s", report.BridgeProblem)
	}

	for _, proof := range proofs {
		v := h.prove(id, proof)
		report.Seams = append(report.Seams, v)
		t.Run(v.Seam, func(t *testing.T) {
			if v.Problem != "" {
				t.Errorf("%s. %s", v.Problem, v.Loses)
			}
			if len(v.Unseen) > 0 {
				t.Logf("never saw: %s", strings.Join(v.Unseen, ", "))
			}
		})
	}
	h.Stop()
	report.Browser = proveBrowserHalf(t, id)
	if file := os.Getenv("DSHGEN_CONTRACT_REPORT"); file != "" {
		h.WriteFile(file, marshal(report))
	}
}

func (h *Harness) prove(id string, proof Proof) verdict {
	h.t.Helper()
	target := Map{"plugin": id, "seam": proof.Seam, "reply": raw(proof.Reply), "options": raw(proof.With)}
	h.do(nil, "standIn", target)
	action, evidence := h.act(id, proof)

	v := verdict{Seam: proof.Seam, By: action}
	h.do(&v, "inspect", target)
	switch {
	case v.Problem != "" || v.Idle != "":
	case !v.Fired:
		v.Problem = fmt.Sprintf("expected %s to fire it, found that it was not called", action)
	case !strings.Contains(evidence, proof.Expect):
		v.Problem = fmt.Sprintf("expected %s to show %q, found %.200q", action, proof.Expect, evidence)
	}
	if v.Problem == "" {
		v.Loses = ""
	}
	return v
}

// act carries out a proof, and returns a name for what it did, and what came of it.
func (h *Harness) act(id string, proof Proof) (action, evidence string) {
	h.t.Helper()
	s := h.NewSession(func(s *Session) { s.terminal = proof.Terminal })
	switch {
	case proof.Request != "":
		result := s.Call("dshtest_call", Map{"plugin": id, "seam": proof.Seam, "request": raw(proof.Request)})
		return "the call", result + "\n" + strings.Join(h.Warnings(), "\n")
	case proof.Tool != "":
		var args Map
		h.must(json.Unmarshal(raw(cmp.Or(proof.Args, "{}")), &args))
		return "the " + proof.Tool + " tool", s.Call(proof.Tool, args)
	case proof.Command != "":
		text, _ := s.Command(proof.Command)
		return proof.Command, text
	case proof.Settings != "":
		h.do(&evidence, "editSettings", Map{"plugin": id, "edits": raw(proof.Settings)})
		return "an edit of the settings", evidence
	}
	return "a turn", s.Prompt()
}

func raw(text string) json.RawMessage { return json.RawMessage(cmp.Or(text, "null")) }
