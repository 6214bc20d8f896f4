package gen

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dshgen/dshgen/internal/expect"
)

// The names are keywords of Go and JavaScript, or members of every JavaScript object.
const awkwardSpec = `version: 1
package: {name: "@null/true", version: 1.0.0, description: TEXT}
id: "null"
config:
  func: {type: string, default: TEXT, doc: TEXT, live: true}
  constructor: {type: {map: {list: string}}, default: {TEXT: [TEXT], __proto__: []}}
  class: {type: {enum: [TEXT, c, c++]}, default: TEXT}
  "on":
    type: {object: {var: {type: string, pointer: true}}}
    default: {var: TEXT}
tools:
  type: {doc: TEXT, params: {range: {type: string, default: TEXT, doc: TEXT}}}
commands:
  import: {doc: TEXT, hint: TEXT}
`

const printDefaults = `package main

import ("encoding/json"; "os")

func main() { json.NewEncoder(os.Stdout).Encode(DefaultConfig()) }
`

// readBack loads the package as the harness would, and its YAML with the harness's own reader.
const readBack = `
import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
const yaml = createRequire(realpathSync(process.argv[1]))("js-yaml");
const read = (name) => readFileSync("package/" + name, "utf8");
const load = (text) => yaml.load(text, { schema: yaml.JSON_SCHEMA });
const { resolveConfig } = await import(process.argv[2]);
await import("./package/index.js");
const { definition } = await import("./package/runtime/index.js");
const card = new Function("window", "browserHalf", "let half; window.__ModuleLoader__ = { load: ({ factory }) => { half = factory() } };" + read("client.js") + "return half")({}, (plugin) => plugin);
const [tool, command] = ["tools", "commands"].map((name) => definition.seams.find((seam) => seam.name === name).options[name][0]);
const [row] = load(read("cordis.patch.yml"))[0].insert;
console.log(JSON.stringify({
  Row: row.id + " " + row.name,
  Configs: [resolveConfig(definition).value, load(read("README.md").match(/^` + "```" + `yaml\n([^]*?)^` + "```" + `/m)[1])[0].config],
  Texts: [JSON.parse(read("package.json")).description, definition.config.properties.func.description, card.description, card.settings.func.default,
    tool.description, tool.parameters.properties.range.default, tool.parameters.properties.range.description, command.description, command.hint],
}));
`

// recordingRuntime takes the place of the real one, to get at what the generated entry hands over.
const recordingRuntime = `export let definition; export const load = (given) => (definition = given, {});`

func TestAnyTextArrivesUnchanged(t *testing.T) {
	dsh := expect.Program(t, "dsh")
	configModule, err := filepath.Abs("../templates/core/config.js")
	expect.OK(t, err)
	hazards := []string{
		"*/", "/*", "${x}", "{{x}}", "`", "```", `"`, "'", `\`, "\n", "\r\n", "\t", "\x00", "\x1b", "\x7f", "\u0085", "\u2028", "\ufeff", "😀", "\U000e0001",
		"\n//go:build ignore\n", "\n+build ignore\n", "\nline x.go:1\n", "</script>", "-->", ": ", " #", "? ", "1e3", "%s", "|",
	}
	check := func(t rapid.TB, dir, text string) {
		// Go's escapes are a subset of YAML's, so the spec is written without the code under test.
		files, err := generate([]byte(strings.ReplaceAll(awkwardSpec, "TEXT", strings.ReplaceAll(strconv.QuoteToASCII(text), `\x00`, `\0`))))
		if err != nil {
			t.Fatal(err)
		}
		files["go.mod"], files["main.go"] = []byte("module example.com/p\n\ngo 1.21\n"), []byte(printDefaults)
		files["package/runtime/index.js"] = []byte(recordingRuntime)
		run := func(into any, name string, args ...string) {
			cmd := exec.Command(name, args...)
			var stderr strings.Builder
			cmd.Dir, cmd.Stderr = dir, &stderr
			if output, err := cmd.Output(); err != nil || json.Unmarshal(output, into) != nil {
				t.Fatalf("%s: %v\n%s%s", name, err, output, &stderr)
			}
		}
		for name, content := range files {
			if os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777) != nil || os.WriteFile(filepath.Join(dir, name), content, 0o666) != nil {
				t.Fatalf("cannot write %s", name)
			}
		}

		var inGo any
		var inNode struct {
			Row     string
			Configs []any
			Texts   []string
		}
		run(&inGo, "go", "run", ".")
		run(&inNode, "node", "--input-type=module", "--eval", readBack, dsh, configModule)
		want := map[string]any{"func": text, "constructor": map[string]any{text: []any{text}, "__proto__": []any{}}, "class": text, "on": map[string]any{"var": text}}
		if !reflect.DeepEqual(append(inNode.Configs, inGo), []any{want, want, want}) || inNode.Row != "null @null/true" || len(inNode.Texts) != 9 {
			t.Fatalf("Go has %q, and Node %q", inGo, inNode)
		}
		for i, got := range inNode.Texts {
			if got != text {
				t.Fatalf("text %d is %q", i, got)
			}
		}
	}

	dir := t.TempDir()
	check(t, dir, strings.Join(hazards, ""))
	expect.Property(t, 12, func(rt *rapid.T) {
		pieces := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(hazards), rapid.String()), 1, 8).Draw(rt, "pieces")
		check(rt, dir, strings.Join(slices.Insert(pieces, len(pieces)/2, "word"), ""))
	})
}
