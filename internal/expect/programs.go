package expect

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// EachDirenv runs a parallel subtest for each direnv in DSHGEN_TEST_DIRENVS, or for the one on PATH.
func EachDirenv(t *testing.T, test func(t *testing.T, direnv string)) {
	t.Helper()
	t.Parallel()
	for _, name := range filepath.SplitList(cmp.Or(os.Getenv("DSHGEN_TEST_DIRENVS"), "direnv")) {
		direnv := Program(t, name)
		version := exec.Command(direnv, "version")
		version.Env = []string{"HOME=" + t.TempDir()}
		output, err := version.Output()
		OK(t, err)
		t.Run(strings.TrimSpace(string(output)), func(t *testing.T) {
			t.Parallel()
			test(t, direnv)
		})
	}
}

// Program returns the first of the programs that is installed. With none, the test skips, or fails where a harness is required.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("DSHGEN_REQUIRE_HARNESS") != "" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed; bash .ci/test installs it", names[0])
	return ""
}

// Running reports whether a process exists and is more than a zombie.
func Running(pid int) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	if errors.Is(err, exec.ErrNotFound) {
		panic(err) // or every process would seem to be gone
	}
	return err == nil && !strings.HasPrefix(strings.TrimSpace(string(state)), "Z")
}
