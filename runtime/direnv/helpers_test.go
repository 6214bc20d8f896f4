package direnv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestMain(m *testing.M) {
	ServeAsBash()
	os.Exit(m.Run())
}

// world is a scratch home with its own direnv store.
type world struct {
	*Resolver
	t       *testing.T
	root    string
	direnv  string
	environ []string
}

func inWorlds(t *testing.T, test func(*testing.T, *world)) {
	expect.EachDirenv(t, func(t *testing.T, direnv string) {
		root, err := filepath.EvalSymlinks(t.TempDir())
		expect.OK(t, err)
		// The race detector would otherwise add a second to each exit of this binary as bash.
		environ := []string{"HOME=" + root + "/home", "PATH=" + os.Getenv("PATH"), "KEPT=1", "DOOMED=1", "GORACE=atexit_sleep_ms=0"}
		test(t, &world{NewResolver(environ), t, root, direnv, environ})
	})
}

func (w *world) write(name, text string) string {
	w.t.Helper()
	path := filepath.Join(w.root, name)
	expect.OK(w.t, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (w *world) project(dir, envrc string) {
	w.t.Helper()
	allow := exec.Command(w.direnv, "allow")
	allow.Dir, allow.Env = filepath.Dir(w.write(dir+"/.envrc", envrc)), w.environ
	expect.OK(w.t, allow.Run())
}

func (w *world) query(dir string) Query {
	return Query{Dir: filepath.Join(w.root, dir), Executable: w.direnv, Timeout: time.Minute}
}

func (w *world) resolve(dir string) Result { return w.Resolve(w.t.Context(), w.query(dir)) }

// counting is a line for an .envrc that lets runs count its evaluations.
const counting = "echo >> ~/../runs\n"

func (w *world) runs() int {
	text, _ := os.ReadFile(w.root + "/runs")
	return len(text)
}
