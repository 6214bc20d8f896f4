package testscripts

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestScripts(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("..")
	expect.OK(t, err)
	goEnv := strings.Fields(run(t, ".", "go", "env", "GOCACHE", "GOMODCACHE"))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		WorkdirRoot:         dshtest.ScratchDir(t),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "ROOT="+root, "PATH="+filepath.Dir(dshgen())+":"+os.Getenv("PATH"), "HOME="+env.WorkDir+"/.home",
				"GOCACHE="+goEnv[0], "GOMODCACHE="+goEnv[1], "GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-trimpath -buildvcs=false",
				"NODE_COMPILE_CACHE="+os.Getenv("NODE_COMPILE_CACHE"), "GO_ONLY="+filepath.Dir(dshgen())+":"+filepath.Dir(expect.Program(t, "go")))
			t := env.T().(testing.TB)
			env.Values["harness"] = sync.OnceValue(func() *dshtest.Harness { return dshtest.New(t) })
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// need-harness skips the script, or fails it in CI, if there is no harness.
			"need-harness": func(ts *testscript.TestScript, _ bool, _ []string) { harnessOf(ts) },
			// dsh ARGS... runs the harness's own command, in the script's scratch home.
			"dsh":  func(ts *testscript.TestScript, neg bool, args []string) { runDsh(ts, neg, args...) },
			"turn": turn,
			// checkout DIR copies this module's source.
			"checkout": func(ts *testscript.TestScript, _ bool, args []string) { ts.Check(copyCheckout(ts.MkAbs(args[0]))) },
			"modzip":   modzip,
			"tutorial": tutorial,
		},
	})
}

func harnessOf(ts *testscript.TestScript) *dshtest.Harness {
	return ts.Value("harness").(func() *dshtest.Harness)()
}

func runDsh(ts *testscript.TestScript, neg bool, args ...string) {
	h := harnessOf(ts)
	cmd := exec.Command(h.Dsh, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = ts.MkAbs("."), h.Environ(), ts.Stdout(), ts.Stderr()
	if err := cmd.Run(); (err != nil) != neg {
		ts.Fatalf("dsh: %v", err)
	}
}

// turn [--patch FILE] [TOOL JSON]... runs one headless turn as a user would, and prints the results that the model saw.
func turn(ts *testscript.TestScript, neg bool, args []string) {
	flags := []string{"--profile", "headless"}
	if len(args) > 0 && args[0] == "--patch" {
		file := ts.MkAbs(args[1])
		ts.Check(os.WriteFile(file, []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o666))
		flags, args = append(flags, "--patch", file), args[2:]
	}
	var steps []dshtest.Step
	for ; len(args) > 1; args = args[2:] {
		step := dshtest.Step{Tool: args[0]}
		ts.Check(json.Unmarshal([]byte(args[1]), &step.Args))
		steps = append(steps, step)
	}
	script := harnessOf(ts).Script(steps...)
	runDsh(ts, neg, append(flags, script.Prompt)...)
	fmt.Fprintln(ts.Stdout(), strings.Join(script.Results(), "\n"))
	ts.Check(os.WriteFile(ts.Getenv("WORK")+"/prompt.txt", []byte(script.Told()), 0o666))
}

// modzip DIR PROXY publishes the module in DIR as v0.1.0 in a file proxy.
func modzip(ts *testscript.TestScript, _ bool, args []string) {
	version := module.Version{Path: "github.com/dshgen/dshgen", Version: "v0.1.0"}
	at := filepath.Join(ts.MkAbs(args[1]), version.Path, "@v")
	ts.Check(os.MkdirAll(at, 0o777))
	for name, text := range map[string]string{"list": "v0.1.0\n", "v0.1.0.info": `{"Version": "v0.1.0"}`, "v0.1.0.mod": ts.ReadFile(args[0] + "/go.mod")} {
		ts.Check(os.WriteFile(filepath.Join(at, name), []byte(text), 0o666))
	}
	file, err := os.Create(filepath.Join(at, "v0.1.0.zip"))
	ts.Check(err)
	defer file.Close()
	ts.Check(zip.CreateFromDir(file, version, ts.MkAbs(args[0])))
}

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"(.*?)\")?\n(.*?)^```")

// tutorial FILE follows a page from top to bottom in one shell: it saves each block that has a title, and runs each sh block.
func tutorial(ts *testscript.TestScript, _ bool, args []string) {
	script := "set -e\n"
	for _, block := range fencedBlock.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		if language, title, text := block[1], block[2], block[3]; title != "" {
			script += "cat > " + title + " <<'END_OF_BLOCK'\n" + text + "END_OF_BLOCK\n"
		} else if language == "sh" {
			script += text
		}
	}
	for _, entry := range harnessOf(ts).Environ() {
		if name, value, _ := strings.Cut(entry, "="); name != "PATH" {
			ts.Setenv(name, value)
		}
	}
	ts.Check(ts.Exec("bash", "-c", script))
}
