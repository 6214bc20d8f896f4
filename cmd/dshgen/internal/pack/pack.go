// Package pack compiles a plugin and packs it as an npm tarball.
package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dshgen/dshgen/cmd/dshgen/internal/project"
	"github.com/dshgen/dshgen/gen"
)

// CompileError is the compiler's complaint about a plugin's code.
type CompileError struct{ Dir, Output string }

func (e *CompileError) Error() string {
	return fmt.Sprintf("%s does not compile:\n%s", e.Dir, e.Output)
}

// Build writes one tarball into outDir, with a binary for each target, and returns its path.
// The same sources and Go release give the same bytes.
func Build(ctx context.Context, plugin *project.Plugin, targets []string, outDir string) (string, error) {
	contents := gen.Files{}
	for name, data := range plugin.Files {
		if strings.HasPrefix(name, gen.PackageDir+"/") {
			contents[name] = data
		}
	}
	for _, target := range targets {
		binary, err := compile(ctx, plugin.Dir, target)
		if err != nil {
			return "", err
		}
		contents[path.Join(gen.PackageDir, gen.BinaryPath(plugin.Plugin, target))] = binary
	}
	var tarball bytes.Buffer
	if err := archive(&tarball, contents); err != nil {
		return "", err
	}
	name := gen.TarballName(plugin.Plugin)
	return filepath.Join(outDir, name), gen.Apply(outDir, []gen.Change{{Path: name, Status: gen.Stale, New: tarball.Bytes()}})
}

func compile(ctx context.Context, dir, target string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "dshgen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "plugin")
	goos, goarch, _ := strings.Cut(target, "/")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	// Without cgo the binary is static, so it runs on any distribution and ignores LD_PRELOAD.
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	output, err := build.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		return nil, &CompileError{dir, strings.TrimSpace(string(output))}
	} else if err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

func archive(w io.Writer, contents gen.Files) error {
	zipped := gzip.NewWriter(w)
	files := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		header := &tar.Header{Name: name, Size: int64(len(contents[name])), Mode: 0o644, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if strings.HasPrefix(name, gen.PackageDir+"/bin/") {
			header.Mode = 0o755
		}
		if err := files.WriteHeader(header); err != nil {
			return err
		}
		if _, err := files.Write(contents[name]); err != nil {
			return err
		}
	}
	return errors.Join(files.Close(), zipped.Close())
}
