package templates

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

// layers lists the folders from the top down. A module may import from its own, and from those below.
var layers = []string{".", "adapters", "harness", "core", "bridge"}

var (
	// It also matches an import of types in a comment.
	relativeImport = regexp.MustCompile(`(?:from |import\()"(\.[^"]+)"`)

	// Each pattern matches what the modules of a folder must not know.
	unknown = map[string]*regexp.Regexp{
		"bridge":   regexp.MustCompile(`\bctx\b`),
		"core":     regexp.MustCompile(`ctx\.(get\("[^l]|on\("(agent|session|system-prompt|tools|settings)/)`),
		"adapters": regexp.MustCompile(`ctx\.(get|on)\(|\bwrap\(|\.shape\b`),
		"browser":  regexp.MustCompile(`\bctx\.slots\b|settingsScope|configForms|\.payload\b`),
	}
)

func eachModule(t *testing.T, check func(name, source string)) {
	names, err := fs.Glob(Files, "*/*.js")
	expect.OK(t, err)
	expect.Equal(t, len(names) > len(layers), true)
	for _, name := range append(names, "index.js") {
		source, err := Files.ReadFile(name)
		expect.OK(t, err)
		check(name, string(source))
	}
}

func TestImportsGoOneWay(t *testing.T) {
	eachModule(t, func(name, source string) {
		for _, match := range relativeImport.FindAllStringSubmatch(source, -1) {
			from, to := path.Dir(name), path.Dir(path.Join(path.Dir(name), match[1]))
			allowed := slices.Index(layers, to) >= slices.Index(layers, from)
			if from == "browser" {
				// It is packed as a script of its own, so it can borrow types only.
				allowed = to == from || strings.HasPrefix(match[0], "import(")
			}
			if !allowed {
				t.Errorf("%s imports %s", name, match[1])
			}
		}
	})
}

func TestEachLayerKnowsOnlyItsOwn(t *testing.T) {
	eachModule(t, func(name, source string) {
		if pattern := unknown[path.Dir(name)]; pattern != nil && name != "browser/harness.js" && pattern.MatchString(source) {
			t.Errorf("%s holds %q", name, pattern.FindString(source))
		}
	})
}

func TestTheJavaScript(t *testing.T) {
	node := exec.Command(expect.Program(t, "node"), "--test", "--test-timeout=120000", "--test-reporter=tap", "test/*/*.test.js")
	node.Env = append(os.Environ(), "DSHGEN_DSH="+expect.Program(t, os.Getenv("DSHGEN_DSH"), "dsh"))
	output, err := node.CombinedOutput()
	if err != nil || strings.Contains(string(output), "# pass 0\n") {
		t.Fatalf("%v\n%s", err, output)
	}
	// Go's cache of test results knows only of the files that a test reads.
	expect.OK(t, os.CopyFS(t.TempDir(), os.DirFS("test")))
}
