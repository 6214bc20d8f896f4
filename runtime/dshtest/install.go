package dshtest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/dshgen/dshgen/internal/pack"
)

// Install adds the plugins to the profile with dsh plugin add. Start does so if it has not been done.
func (h *Harness) Install() {
	h.t.Helper()
	if h.installed || len(h.plugins) == 0 {
		return
	}
	h.installed = true
	args := []string{"plugin", "--profile", h.Profile, "add"}
	for i, plugin := range h.plugins {
		plugin, err := filepath.Abs(plugin)
		h.must(err)
		if !strings.HasSuffix(plugin, ".tgz") {
			tarball, err := packOnce(plugin)
			h.must(err)
			plugin = h.WriteFile(fmt.Sprintf("plugin-%d.tgz", i), string(tarball))
		}
		args = append(args, plugin)
	}
	install := exec.Command(h.Dsh, args...)
	install.Dir, install.Env = h.Dir, h.Environ()
	if output, err := install.CombinedOutput(); err != nil {
		h.t.Fatalf("dsh plugin add: %v\n%s", err, output)
	}
}

// packings holds a function for each plugin folder, so that it is packed once for all tests.
var packings sync.Map

func packOnce(dir string) ([]byte, error) {
	packing, _ := packings.LoadOrStore(dir, sync.OnceValues(func() ([]byte, error) {
		return pack.Tarball(context.Background(), dir, []string{runtime.GOOS + "/" + runtime.GOARCH})
	}))
	return packing.(func() ([]byte, error))()
}
