package direnv

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/dshgen/dshgen/runtime/internal/paths"
	"github.com/dshgen/dshgen/runtime/sandboxplan"
)

// Non-interactive bash drops PS2. So it shows up in the export exactly when the .envrc got as far as direnv's final dump.
const dumpProbe = "PS2"

// job is one way to evaluate one .envrc.
type job struct {
	rc      rcFile
	direnv  string
	command Command
	timeout time.Duration
}

// export is the outcome of one run of direnv export json.
type export struct {
	variables map[string]*string
	watches   []watch
	stderr    string
	err       error
}

// watch is a file that direnv noted, and its state when it did.
type watch struct {
	Path    string
	Modtime int64
	Exists  bool
}

func (e export) value(name string) string {
	if value := e.variables[name]; value != nil {
		return *value
	}
	return ""
}

func (e export) dumped() bool {
	_, dumped := e.variables[dumpProbe]
	return dumped
}

func (r *Resolver) export(ctx context.Context, j job) export {
	const keptStderr = 1 << 20
	self, selfErr := os.Executable()
	bash, bashErr := r.base.lookPath(cmp.Or(r.base["DIRENV_BASH"], "bash"))
	runner, runnerErr := r.base.lookPath(j.command.Argv[0])
	if err := cmp.Or(selfErr, bashErr, runnerErr); err != nil {
		return export{err: err}
	}
	stderr, err := newCapture(keptStderr)
	if err != nil {
		return export{err: err}
	}

	env := maps.Clone(r.base)
	maps.Copy(env, environment{"DIRENV_BASH": self, realBashName: bash, dumpProbe: "probe", "PWD": filepath.Dir(j.rc.path)})
	delete(env, "DIRENV_LOG_FORMAT") // set to nothing, it hides errors on 2.32
	needed := append(rcsAbove(j.rc), j.rc.path, self, j.direnv, paths.Real(j.direnv), bash, r.store.dataDir, r.store.configDir)
	var stdout bytes.Buffer
	cmd := exec.Command(runner, sandboxplan.Parse(j.command.Argv).Visible(needed)[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = env["PWD"], env.list(), &stdout, stderr.File, time.Second

	ctx, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	result := export{err: runGuarded(ctx, cmd)}
	result.stderr = string(stderr.finish())
	if stdout.Len() > 0 && json.Unmarshal(stdout.Bytes(), &result.variables) != nil {
		result.err = cmp.Or(result.err, errors.New("direnv's output is not JSON"))
	}
	_ = decodeState(result.value("DIRENV_WATCHES"), &result.watches) // an .envrc may have unset it
	return result
}

// rcsAbove lists where source_up would look.
func rcsAbove(rc rcFile) []string {
	above := paths.Lineage(filepath.Dir(rc.path))[1:]
	for i, dir := range above {
		above[i] = filepath.Join(dir, ".envrc")
	}
	return above
}
