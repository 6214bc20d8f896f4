// Package testscripts drives the dshgen command, and the tarballs that it builds, on the real harness.
package testscripts

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// built holds the dshgen command and the tarballs, for all tests.
var built string

func TestMain(m *testing.M) {
	var err error
	if built, err = os.MkdirTemp("", "dshgen-test-"); err == nil {
		_, err = output("..", "go", "build", "-trimpath", "-o", dshgen(), "./cmd/dshgen")
	}
	code := 2
	if err == nil {
		code = m.Run()
	} else {
		fmt.Println(err)
	}
	_ = os.RemoveAll(built)
	os.Exit(code)
}

func dshgen() string { return filepath.Join(built, "bin", "dshgen") }

func output(dir, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	text, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %v: %w\n%s", name, args, err, text)
	}
	return string(text), err
}

func run(t testing.TB, dir, name string, args ...string) string {
	t.Helper()
	text, err := output(dir, name, args...)
	expect.OK(t, err)
	return text
}

// buildAll packs the shipped plugins and the test plugins. It works on copies, so that no test writes to the checkout.
var buildAll = sync.OnceValue(func() error {
	if err := errors.Join(copyCheckout(filepath.Join(built, "checkout")), writeTutorialGuard(filepath.Join(built, "guard"))); err != nil {
		return err
	}
	fixtures, _ := filepath.Glob("testdata/plugins/*")
	names := []string{"guard"}
	for _, fixture := range append(fixtures, "testdata/released/everyseam") {
		names = append(names, filepath.Base(fixture))
		if err := os.CopyFS(filepath.Join(built, filepath.Base(fixture)), os.DirFS(fixture)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if _, err := output(filepath.Join(built, name), "go", "mod", "init", "example.com/"+name); err != nil {
			return err
		}
	}
	_, err := output(built, dshgen(), append([]string{"build", "checkout/plugins/..."}, names...)...)
	return err
})

func writeTutorialGuard(dir string) error {
	page, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		return err
	}
	files := fstest.MapFS{}
	for _, block := range fencedBlock.FindAllSubmatch(page, -1) {
		if title := string(block[2]); title == "dshgen.yaml" || title == "main.go" {
			files[title] = &fstest.MapFile{Data: block[3]}
		}
	}
	return os.CopyFS(dir, files)
}

func copyCheckout(to string) error {
	for _, dir := range []string{"cmd", "gen", "internal", "plugins", "runtime", "spec", "templates"} {
		if err := os.CopyFS(filepath.Join(to, dir), os.DirFS("../"+dir)); err != nil {
			return err
		}
	}
	_, err := output("..", "cp", "go.mod", "go.sum", to)
	return err
}

const (
	extraID  = "workspace-write-extra"
	direnvID = "direnv"
)

// withPlugins prepares a harness with plugins, by row id, from the tarballs that dshgen build wrote.
func withPlugins(t testing.TB, ids ...string) *dshtest.Harness {
	t.Helper()
	expect.OK(t, buildAll())
	var tarballs []string
	for _, id := range ids {
		found, _ := filepath.Glob(filepath.Join(built, "dist", "dsh-"+id+"-*.tgz"))
		tarballs = append(tarballs, found[0])
	}
	return dshtest.New(t, tarballs...)
}

// both is a harness with the two shipped plugins, each with something to do.
type both struct {
	*dshtest.Harness
	t     testing.TB
	extra string
}

func withBoth(t testing.TB, more ...string) both {
	t.Helper()
	h := withPlugins(t, append([]string{extraID, direnvID}, more...)...)
	b := both{h, t, h.Mkdir("extra")}
	h.Configure(extraID, dshtest.Map{"extraWritableDirs": []string{b.extra}})
	return b
}

// project writes an approved .envrc, and returns its folder.
func (b both) project(dir, envrc string) string {
	b.t.Helper()
	allow := exec.Command(expect.Program(b.t, "direnv"), "allow")
	allow.Dir, allow.Env = filepath.Dir(b.WriteFile(dir+"/.envrc", envrc)), b.Environ()
	expect.OK(b.t, allow.Run())
	return allow.Dir
}

// open starts a session that uses both plugins.
func (b both) open() *dshtest.Session {
	b.t.Helper()
	s := b.NewSession(dshtest.In(b.project("ws", "export FROM_ENVRC=loaded\n")))
	s.SetPreset(extraID)
	return s
}

// probe runs a command that says which of the two features it has, and that fails the test if the sandbox is too wide.
func (b both) probe(s *dshtest.Session) string {
	b.t.Helper()
	result := s.Bash(fmt.Sprintf(`exec 2>&-; printf "${FROM_ENVRC-stock} "; touch %s/x && printf granted || printf denied; touch %s/x; true`, b.extra, b.Dir))
	expect.Equal(b.t, expect.Exists(b.Dir+"/x"), false)
	return result
}
