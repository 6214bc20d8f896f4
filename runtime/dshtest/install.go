package dshtest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// Install adds the plugins to the profile with dsh plugin add. Start does so if it has not been done.
func (h *Harness) Install() {
	h.t.Helper()
	if h.installed {
		return
	}
	h.installed = true
	args := []string{"plugin", "--profile", h.Profile, "add"}
	for i, plugin := range h.plugins {
		plugin, err := filepath.Abs(plugin)
		h.must(err)
		if !strings.HasSuffix(plugin, ".tgz") {
			build, _ := tarballs.LoadOrStore(plugin, sync.OnceValues(func() ([]byte, error) { return buildTarball(plugin) }))
			tarball, err := build.(func() ([]byte, error))()
			h.must(err)
			args = append(args, h.WriteFile(fmt.Sprintf("plugin-%d.tgz", i), string(tarball)))
		} else {
			args = append(args, plugin)
		}
	}
	if len(h.plugins) == 0 {
		return
	}
	install := exec.Command(h.Dsh, args...)
	install.Dir, install.Env = h.Dir, h.Environ()
	if output, err := install.CombinedOutput(); err != nil {
		h.t.Fatalf("dsh plugin add: %v\n%s", err, output)
	}
}

// tarballs holds the build of each plugin folder, so that it is made once for all tests.
var tarballs sync.Map

// buildTarball packs a plugin's generated files with a binary for this machine.
func buildTarball(dir string) ([]byte, error) {
	stage, err := os.MkdirTemp("", "dshtest-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	if err := os.CopyFS(filepath.Join(stage, "package"), os.DirFS(filepath.Join(dir, "package"))); err != nil {
		return nil, fmt.Errorf("%w; has dshgen generate been run in %s?", err, dir)
	}
	binary, err := binaryName(stage)
	if err != nil {
		return nil, err
	}
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(stage, "package", binary), ".")
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build in %s: %w\n%s", dir, err, output)
	}

	var tarball bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&tarball, gzip.BestSpeed)
	archive := tar.NewWriter(zipped)
	err = errors.Join(archive.AddFS(os.DirFS(stage)), archive.Close(), zipped.Close())
	return tarball.Bytes(), err
}

// binaryName returns where the package expects this machine's binary.
func binaryName(stage string) (string, error) {
	var manifest struct {
		PublishConfig struct{ ExecutableFiles []string }
	}
	text, err := os.ReadFile(filepath.Join(stage, "package", "package.json"))
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	for _, name := range manifest.PublishConfig.ExecutableFiles {
		if strings.HasPrefix(name, "bin/"+runtime.GOOS+"-"+runtime.GOARCH+"/") {
			return name, nil
		}
	}
	return "", errors.Join(err, fmt.Errorf("the package has no place for a %s/%s binary", runtime.GOOS, runtime.GOARCH))
}
