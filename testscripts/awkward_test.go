package testscripts

import (
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/internal/stock"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestToolsKeepTheirWordsAndTypesInCodeMode(t *testing.T) {
	t.Parallel()
	h := withPlugins(t, "awkward", direnvID)
	h.Env = []string{"DSH_TOOLS_MODE=both"}
	s := h.NewSession()
	prompt := s.Prompt()
	expect.Contains(t, prompt,
		"/** Fill in {{name}}, or {{ whatever }} is there. */", `style?: "{{plain}}" | "loud";`,
		"/** Minimum: 1. Maximum: 9. */", "copies: number;", "values?: Record<string, JsonValue>;", "size?: number;", "unconfined?: boolean;")
	expect.Lacks(t, prompt, "fill: unknown", "direnv_reload: unknown")

	expect.Contains(t, runCode(s, `return tools.fill({copies: 9, style: "{{plain}}", values: {a: 1}})`), "9 {{plain}} map[a:1]")
	expect.Contains(t, runCode(s, `return tools.fill({copies: 10, values: {a: "1"}, pages: [{size: 3}]})`),
		"copies: expected at most 9", "values.a: expected an integer", "pages[0].size: expected at most 2")
}

func TestAStockRowKeepsItsNamesWhicheverLoadsFirst(t *testing.T) {
	t.Parallel()
	for name, lateRows := range map[string][]string{"ours first": {"tool-todo", "command-compact", "tool-bash"}, "theirs first": {"awkward"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := withPlugins(t, "awkward")
			for _, disabled := range []bool{true, false} {
				for _, row := range lateRows {
					h.Override(row, dshtest.Map{"disabled": disabled})
				}
				h.Start()
			}
			s := h.NewSession()
			expect.Contains(t, s.Call("todo_write", dshtest.Map{"todos": []any{}}), "todo list")
			text, _ := s.Command("/compact")
			expect.Lacks(t, text, "ours")
			expect.Equal(t, s.Bash("echo stock"), "stock\n")
			expect.Equal(t, s.Call("fill", dshtest.Map{"copies": 1}), "1  map[]")
			expect.Lines(t, h.Warnings(), "The plugin's tool todo_write is left out.", "The plugin's /compact is left out.", "seam bashSection did not attach")
		})
	}
}

// The web profile gives each session its stock tools, and those win without an error.
func TestTheUserIsToldOfAHiddenTool(t *testing.T) {
	t.Parallel()
	h := withPlugins(t, "awkward")
	h.Profile = "web"
	expect.Contains(t, h.NewSession().Call("todo_write", dshtest.Map{"todos": []any{}}), "todo list")
	expect.Contains(t, h.Stderr(), "some sessions have another tool todo_write, which hides the plugin's.")
}

func TestEveryStockRowIsKnown(t *testing.T) {
	t.Parallel()
	h := dshtest.New(t)
	for _, profile := range stock.Profiles {
		dump := exec.Command(h.Dsh, "--profile", profile, "--dump-config")
		dump.Dir, dump.Env = h.Dir, h.Environ()
		rows, err := dump.Output()
		expect.OK(t, err)
		ids := regexp.MustCompile(`(?m)^- id: (.*)`).FindAllStringSubmatch(string(rows), -1)
		expect.Equal(t, len(ids) > 0, true)
		for _, id := range ids {
			if !slices.Contains(stock.ProfilesWithRow(id[1]), profile) {
				t.Errorf("the row %s of %s is not listed", id[1], profile)
			}
		}
	}
}
