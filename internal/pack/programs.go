package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// CompileError is the compiler's complaint about a plugin's code.
type CompileError struct{ Dir, Output string }

func (e *CompileError) Error() string {
	return fmt.Sprintf("%s does not compile:\n%s", e.Dir, e.Output)
}

// ProgramPath returns where, in a package, the runtime looks for a program of an os/arch target.
func ProgramPath(target, name string) string {
	return path.Join("bin", strings.Replace(target, "/", "-", 1), name)
}

// addPrograms compiles the executables that the manifest lists for a target.
func (files contents) addPrograms(ctx context.Context, dir, target string) error {
	var manifest struct {
		PublishConfig struct{ ExecutableFiles []string }
	}
	if err := json.Unmarshal(files[Manifest], &manifest); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, Dir, Manifest), err)
	}
	programs := slices.DeleteFunc(manifest.PublishConfig.ExecutableFiles, func(program string) bool {
		return program != ProgramPath(target, path.Base(program))
	})
	if len(programs) == 0 {
		return fmt.Errorf("the package has no place for a %s binary", target)
	}

	scratch, err := os.MkdirTemp("", "dshgen-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, program := range programs {
		source, binary := ".", filepath.Join(scratch, path.Base(program))
		if path.Base(program) == Helper {
			if source, err = writeHelper(scratch); err != nil {
				return err
			}
		}
		if err := compile(ctx, dir, source, target, binary); err != nil {
			return err
		}
		if files[program], err = os.ReadFile(binary); err != nil {
			return err
		}
	}
	return nil
}

// writeHelper returns the path of the helper's source.
func writeHelper(scratch string) (string, error) {
	source, err := fs.ReadFile(helperSource, "exechelper/main.go")
	if err != nil {
		return "", err
	}
	file := filepath.Join(scratch, "main.go")
	return file, os.WriteFile(file, source, 0o666)
}

// compile runs in the plugin's folder, so that its module chooses the Go release.
func compile(ctx context.Context, dir, source, target, binary string) error {
	goos, goarch, _ := strings.Cut(target, "/")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, source)
	// Without cgo the binary is static, so it runs on any distribution and ignores LD_PRELOAD.
	build.Dir, build.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	output, err := build.CombinedOutput()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return &CompileError{dir, strings.TrimSpace(string(output))}
	}
	return err
}
