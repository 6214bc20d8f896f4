package yamltree

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/dshgen/dshgen/internal/diag"
)

// show prints a tree on one line.
func show(n *Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, show(item))
	}
	for _, entry := range n.Entries {
		parts = append(parts, entry.Key.Text+":"+show(entry.Value))
	}
	forms := map[Kind]string{
		Null: "null", Scalar: fmt.Sprintf("%q", n.Text),
		List: "[" + strings.Join(parts, " ") + "]", Map: "{" + strings.Join(parts, " ") + "}",
	}
	return n.Tag + forms[n.Kind]
}

func TestTextSurvives(t *testing.T) {
	for source, want := range map[string]string{
		"a: 1.10\nb: 010\nc: 0x1F\nd: 1_000\n": `{a:"1.10" b:"010" c:"0x1F" d:"1_000"}`,
		"404: x\ntrue: y\nnull: z\n":           `{404:"x" true:"y" null:"z"}`,
		"a: x\ty\nb: 1\n":                      `{a:"x\ty" b:"1"}`,
		"a: x\ty\n  z\nb: 1\n":                 `{a:"x\ty z" b:"1"}`,
		"a: 'x\ty'\nb: 1\n":                    `{a:"x\ty" b:"1"}`,
		"a: 1\n\t\nb: 2\n":                     `{a:"1" b:"2"}`,
		"a: \"x\r\n  y\"\r\n":                  `{a:"x y"}`,
		"a: |\n  text":                         `{a:"text\n"}`,
		"a: !!js x + 1\nb: [!foo y]\n":         `{a:!!js"x + 1" b:[!foo"y"]}`,
		"a: &x [1]\nb: *x\n":                   `{a:["1"] b:["1"]}`,
		"a:\nb: ~\nc:\n  -\n  - x\n":           `{a:null b:null c:[null "x"]}`,
		"\ufeff- id: x\n":                      `[{id:"x"}]`,
		"# c\n%YAML 1.2\n---\na: 1\n...\n":     `{a:"1"}`,
		"a: 1\n---\n":                          `{a:"1"}`,
		"# only a comment\n":                   `null`,
	} {
		var diags diag.List
		if root := Parse("f", []byte(source), &diags); root == nil || show(root) != want {
			t.Errorf("%q: errors %v", source, diags.Err())
			if root != nil {
				t.Errorf("got %s, want %s", show(root), want)
			}
		}
	}
}

func TestPlacesDoNotDependOnHowTheFileWasSaved(t *testing.T) {
	const clean = "# one\n# two\nkey:   välue   \nlast: [é, x]\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), utf16} {
		root := Parse("f", []byte(source), new(diag.List))
		if got := fmt.Sprint(root.Get("key").Pos, root.Get("last").Items[1].Pos); got != "f:3:8 f:4:11" {
			t.Errorf("%q: places are %s", source, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	var longMap strings.Builder
	for i := 1; i < 10; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for i := range 50_000 {
		fmt.Fprintf(&longMap, "k%d: 1\n", i)
	}
	nest := func(levels int, inner string) string {
		return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
	}
	for _, c := range []struct{ name, source, want string }{
		{"size", strings.Repeat("#", MaxBytes+1), "1 MiB"},
		{"flow depth", strings.Repeat("[", MaxBytes-1), "64 levels"},
		{"block depth", strings.Repeat("- ", 50_000) + "x", "64 levels"},
		{"depth through aliases", "a: &a " + nest(40, "") + "\nb: " + nest(40, "*a"), "64 levels"},
		{"alias bomb", bomb, "budget"},
		{"long map", longMap.String(), "more keys"},
		{"long flow map", "{" + strings.ReplaceAll(longMap.String(), "\n", ",") + "}", "more keys"},
		{"long list", "[" + strings.Repeat("1,", 400_000) + "]", "more YAML tokens"},
		{"second document", "a: 1\n---\nb: 2\n", "f:2:1: a second YAML document"},
		{"adjacent markers", "---\n---\nb: 2\n", "f:2:1: a second YAML document"},
		{"latin-1", "a: 1\nb: caf\xe9\n", "f:2:1: the file is not UTF-8"},
		{"duplicate key", "a: 1\na: 2\n", `f:2:1: invalid YAML: mapping key "a" already defined`},
		{"self reference", "a: &a [*a]\n", "no finished anchor"},
		{"glob", "a: *.go\n", "no finished anchor"},
	} {
		var diags diag.List
		root := Parse("f", []byte(c.source), &diags)
		if root != nil || len(diags) != 1 || !strings.Contains(diags[0].Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, diags.Err(), c.want)
		}
	}
}

func TestInvisibleAndPastedFaultsAreNamed(t *testing.T) {
	for source, cause := range map[string]string{
		"a:\n\tb: 1\n": "tab", "a: \"x\ty\"\nb: 1\n": "tab", "a:\u00a01\nb: 2\n": "no-break space", "```yaml\na: 1\n```\n": "Markdown",
	} {
		var diags diag.List
		if Parse("f", []byte(source), &diags) != nil || !strings.Contains(diags[0].Hint, cause) {
			t.Errorf("%q: got %+v", source, diags[0])
		}
	}
}
