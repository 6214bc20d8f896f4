// Package dshtest runs plugins in the real DeepSeek Harness, from ordinary Go tests.
//
// The harness gets a scratch home, a scripted model on loopback and no telemetry:
//
//	h := dshtest.New(t, ".")
//	h.Configure("hello", dshtest.Map{"greeting": "Hi"})
//	got := h.NewSession().Call("greet", dshtest.Map{"name": "Ada"})
//
// It is the dsh on PATH, or the one that DSHGEN_DSH names. Without one a test skips, unless DSHGEN_REQUIRE_HARNESS is set.
// Any trouble with the harness fails the test, so methods return no errors.
package dshtest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Map is a JSON object: a tool's arguments, or a row's config.
type Map = map[string]any

// Harness is one installation of the harness's user data, and the process that runs on it.
type Harness struct {
	// Dir is a scratch folder that the sandbox does not let a command write to. Home is inside it.
	Dir, Home string

	// These take effect at the next Start.
	Dsh     string   // the executable
	Profile string   // "headless" or "web"
	Runner  string   // "bwrap" or "landlock"; by default the harness chooses
	Env     []string // NAME=value, on top of a minimal environment

	t         testing.TB
	plugins   []string
	installed bool
	model     *model

	mu       sync.Mutex
	process  *process
	rows     []Map // the profile's patch
	sections []section
	revision int
	sessions int
	approve  func(Approval) bool
}

// New prepares a harness with plugins, each a folder that holds a dshgen.yaml, or a tarball.
// The harness starts when it is first needed, and stops when the test ends.
func New(t testing.TB, plugins ...string) *Harness {
	t.Helper()
	dsh, err := exec.LookPath(cmp.Or(os.Getenv("DSHGEN_DSH"), "dsh"))
	if err != nil {
		const advice = "no DeepSeek Harness found (%v). Install it with: npm install --global @deepseek-ai/dsh pnpm, or set DSHGEN_DSH to a dsh executable"
		if os.Getenv("DSHGEN_REQUIRE_HARNESS") != "" {
			t.Fatalf(advice, err)
		}
		t.Skipf(advice, err)
	}
	h := &Harness{Dir: ScratchDir(t), Profile: "headless", t: t, plugins: plugins, model: startModel(t)}
	h.Dsh, err = filepath.Abs(dsh)
	h.must(err)
	h.Home = h.Mkdir("home")
	t.Cleanup(func() {
		h.Stop()
		if stderr := h.Stderr(); t.Failed() && stderr != "" {
			t.Logf("the harness printed:\n%s", stderr)
		}
	})
	return h
}

// ScratchDir returns a new folder that is removed when the test ends. It is under /var/tmp, or DSHGEN_SCRATCH.
// Unlike t.TempDir, it is one that the sandbox neither hides nor makes writable.
func ScratchDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp(cmp.Or(os.Getenv("DSHGEN_SCRATCH"), "/var/tmp"), "dshtest-")
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(dir) })
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Mkdir creates a folder, and returns its path. A relative name is taken from Dir.
func (h *Harness) Mkdir(name string) string {
	h.t.Helper()
	h.must(os.MkdirAll(h.path(name), 0o777))
	return h.path(name)
}

// WriteFile writes a file and the folders above it, and returns its path. A relative name is taken from Dir.
func (h *Harness) WriteFile(name, text string) string {
	h.t.Helper()
	h.Mkdir(filepath.Dir(name))
	h.must(os.WriteFile(h.path(name), []byte(text), 0o666))
	return h.path(name)
}

func (h *Harness) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(h.Dir, name)
}

// Environ returns the environment that the harness runs in, for running dsh or direnv beside it.
func (h *Harness) Environ() []string {
	environ := []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + h.Home,
		"DSH_HOME=" + h.dshHome(),
		"DEEPSEEK_BASE_URL=" + h.model.url,
		"DEEPSEEK_SEARCH_BASE_URL=" + h.model.url,
		"DEEPSEEK_API_KEY=scripted",
		"DSH_TELEMETRY_MODE=DISABLED",
		"DSH_TELEMETRY_DISABLED=1",
		"npm_config_offline=true",
		"npm_config_update_notifier=false",
	}
	// With it, Node starts the harness and pnpm a quarter sooner.
	if cache := os.Getenv("NODE_COMPILE_CACHE"); cache != "" {
		environ = append(environ, "NODE_COMPILE_CACHE="+cache)
	}
	return append(environ, h.Env...)
}

func (h *Harness) dshHome() string { return filepath.Join(h.Home, ".dsh") }

func (h *Harness) logFile() string { return filepath.Join(h.Dir, "harness.log") }

// Stderr returns all that the harness and its plugins have printed, over every start.
func (h *Harness) Stderr() string {
	log, _ := os.ReadFile(h.logFile()) // absent until the first start
	return string(log)
}

// Warnings returns the lines in which generated plugins have warned the user.
func (h *Harness) Warnings() []string {
	var warnings []string
	for line := range strings.Lines(h.Stderr()) {
		if strings.HasPrefix(line, "[") && strings.Contains(line, "] warning: ") {
			warnings = append(warnings, strings.TrimSpace(line))
		}
	}
	return warnings
}

// Approval is a request that the harness would put to the user.
type Approval struct {
	Tool   string `json:"toolName"`
	Reason string `json:"reason"`
}

// OnApproval answers requests for approval: true allows once, and false rejects. With nil, there is nobody to ask.
func (h *Harness) OnApproval(approve func(Approval) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.approve = approve
}

// Eval runs the body of an async JavaScript function inside the harness, and returns its result as JSON would.
// The body sees the Cordis context as ctx, and the arguments as args.
func (h *Harness) Eval(body string, args ...any) any {
	h.t.Helper()
	var result any
	h.do(&result, "evaluate", Map{"body": body, "args": args})
	return result
}

func (h *Harness) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}
