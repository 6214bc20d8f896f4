// Package check runs a plugin's contract test against an installed harness, and reports on each seam.
package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
)

// Report is the outcome for one plugin.
type Report struct {
	Plugin  string `json:"plugin"`
	OK      bool   `json:"ok"`
	Harness string `json:"harness,omitempty"`
	Cordis  string `json:"cordis,omitempty"`
	// BridgeProblem says why a blocking call did not reach the Go half. Such calls rely on an undocumented part of Node.
	BridgeProblem string `json:"bridgeProblem,omitempty"`
	Seams         []Seam `json:"seams"`
	Browser       []Part `json:"browser"`
	Error         string `json:"error,omitempty"` // the test's output, if it failed before it could judge the seams
}

// Seam is the outcome of one proof, as the test kit writes it.
type Seam struct {
	Seam    string   `json:"seam"`
	By      string   `json:"by"`
	Shape   string   `json:"shape,omitempty"`
	Idle    string   `json:"idle,omitempty"`
	Fired   bool     `json:"fired"`
	Problem string   `json:"problem,omitempty"`
	Loses   string   `json:"loses,omitempty"`
	Unseen  []string `json:"unseen,omitempty"` // declared fields that the harness never gave
}

// Part is the outcome for one part of the browser half.
type Part struct {
	Part    string `json:"part"`
	Slot    string `json:"slot,omitempty"`
	Form    string `json:"form,omitempty"` // the service that stores the settings
	Problem string `json:"problem,omitempty"`
}

// Run runs the plugin's generated contract test on the harness at dsh.
func Run(ctx context.Context, plugin *project.Plugin, dsh string) (Report, error) {
	report := Report{Plugin: plugin.Package.Name, Seams: []Seam{}, Browser: []Part{}}
	scratch, err := os.MkdirTemp("", "dshgen-")
	if err != nil {
		return report, err
	}
	defer os.RemoveAll(scratch)
	file := filepath.Join(scratch, "report.json")

	test := exec.CommandContext(ctx, "go", "test", "-count=1", "-vet=off", "-run=^TestContract$", ".")
	test.Dir = plugin.Dir
	test.Env = append(os.Environ(), "DSHGEN_DSH="+dsh, "DSHGEN_REQUIRE_HARNESS=1", "DSHGEN_CONTRACT_REPORT="+file)
	output, failure := test.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](failure); failure != nil && !exited {
		return report, failure
	}
	written, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		report.Error = strings.TrimSpace(string(output))
		return report, nil
	} else if err != nil {
		return report, err
	}
	report.OK = failure == nil
	return report, json.Unmarshal(written, &report)
}

// Print writes the versions, then a line for each seam and each part of the browser half.
func (r Report) Print(w io.Writer) error {
	if r.Error != "" {
		_, err := fmt.Fprintf(w, "%s: FAIL: the contract test did not get as far as the seams\n%s\n", r.Plugin, r.Error)
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s on harness %s, Cordis %s\n", r.Plugin, r.Harness, r.Cordis)
	if r.BridgeProblem != "" {
		fmt.Fprintf(table, "  FAIL\t(bridge)\t%s. The plugin's Go code cannot be asked anything.\n", r.BridgeProblem)
	} else {
		fmt.Fprint(table, "  ok\t(bridge)\ta blocking call reached Go through Node's _handle.fd\n")
	}
	for _, seam := range r.Seams {
		switch {
		case seam.Problem != "":
			fmt.Fprintf(table, "  FAIL\t%s\t%s. %s\n", seam.Seam, seam.Problem, seam.Loses)
		case seam.Idle != "":
			fmt.Fprintf(table, "  ok\t%s\tshape %q, not used: %s\n", seam.Seam, seam.Shape, seam.Idle)
		default:
			fmt.Fprintf(table, "  ok\t%s\tshape %q, fired by %s\n", seam.Seam, seam.Shape, seam.By)
		}
		if len(seam.Unseen) > 0 {
			fmt.Fprintf(table, "  note\t%s\tnever saw %s: the proof gives none, or the path is wrong\n", seam.Seam, strings.Join(seam.Unseen, ", "))
		}
	}
	for _, part := range r.Browser {
		switch {
		case part.Problem != "":
			fmt.Fprintf(table, "  FAIL\t(%s)\t%s. It cannot appear in the web UI.\n", part.Part, part.Problem)
		case part.Form != "":
			fmt.Fprintf(table, "  ok\t(%s)\tslot %q, form service %q\n", part.Part, part.Slot, part.Form)
		default:
			fmt.Fprintf(table, "  ok\t(%s)\tslot %q\n", part.Part, part.Slot)
		}
	}
	return table.Flush()
}
