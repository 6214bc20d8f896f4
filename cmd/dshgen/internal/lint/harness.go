package lint

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// Harness is what an installed harness composes for a profile before any plugin is added.
type Harness struct {
	profile string
	version *semver.Version // nil if it printed none
	rows    *yamltree.Node
}

// ReadHarness asks the harness itself, in a scratch home. Dumping its config boots nothing.
func ReadHarness(ctx context.Context, dsh, profile string) (*Harness, error) {
	home, err := os.MkdirTemp("", "dshgen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	run := func(args ...string) ([]byte, error) {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, dsh, args...)
		cmd.Dir, cmd.Stderr = home, &stderr
		cmd.Env = []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + home, "DSH_HOME=" + home + "/.dsh",
			"DEEPSEEK_BASE_URL=http://127.0.0.1:0", "DSH_TELEMETRY_MODE=DISABLED", "DSH_TELEMETRY_DISABLED=1",
		}
		output, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("dsh %s: %w\n%s", strings.Join(args, " "), err, gist(stderr.String()))
		}
		return output, nil
	}

	h := &Harness{profile: profile}
	version, err := run("--version")
	if err != nil {
		return nil, err
	}
	h.version, _ = semver.NewVersion(strings.TrimSpace(string(version)))
	dump, err := run("--profile", profile, "--dump-config")
	if err != nil {
		return nil, err
	}
	var faults diag.List
	if h.rows = yamltree.Parse("dsh --dump-config", dump, &faults); h.rows == nil {
		return nil, fmt.Errorf("the harness's config cannot be read: %s", faults[0].Error())
	}
	return h, nil
}

// gist picks the message out of a Node stack trace.
func gist(stderr string) string {
	for line := range strings.Lines(stderr) {
		if strings.HasPrefix(line, "Error: ") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(stderr)
}
