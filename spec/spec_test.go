package spec

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/internal/model"
)

const head = "version: 1\npackage: {name: p, version: 1.0.0}\nid: p\n"

func load(text string) (*model.Plugin, error) {
	return Load(fstest.MapFS{FileName: {Data: []byte(text)}}, ".")
}

func TestTheCatalogIsValid(t *testing.T) {
	catalog, err := Catalog()
	expect.OK(t, err)
	expect.Equal(t, len(catalog) >= 20, true)
	for i, use := range catalog {
		expect.Equal(t, use.Name, catalogNames()[i])
		text, err := catalogFiles.ReadFile("seams/" + use.Name + ".yaml")
		expect.OK(t, err)
		expect.Contains(t, string(text), "\nblocks: ")
	}
}

func TestDefaultsAreReadAsTheirType(t *testing.T) {
	plugin, err := load(head + `config:
  release: {type: string, default: 1.10}
  octal: {type: string, default: 010}
  word: {type: string, default: off}
  count: {type: int, default: -3}
  ratio: {type: number, default: 1e3}
  codes: {type: {map: string}, default: {404: x}}
  loose: {type: any, default: [1, "1", true, ~]}
  nested:
    object: {depth: {type: integer, default: 2}, name: string}
`)
	expect.OK(t, err)
	want := map[string]any{
		"release": "1.10", "octal": "010", "word": "off", "count": int64(-3), "ratio": 1000.0,
		"codes": map[string]any{"404": "x"}, "loose": []any{1.0, "1", true, nil}, "nested": map[string]any{"depth": int64(2)},
	}
	if got := plugin.Config.Defaults(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestDeadlinesAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]time.Duration{"500ms": 500 * time.Millisecond, "1.5 s": 1500 * time.Millisecond, "2m": 2 * time.Minute} {
		plugin, err := load(head + "seams: [{use: confine, deadline: " + text + "}]")
		expect.OK(t, err)
		expect.Equal(t, plugin.Uses[0].Deadline, want)
	}
}

func TestEachFaultIsOneFinding(t *testing.T) {
	const own = "seams:\n- seam: mine\n  doc: d\n  proof: {}\n  request: {a: string}\n  reply: {b: string}\n  shapes:\n  - "
	const call = "calls:\n- call: mine\n  doc: d\n  proof: {}\n  request: {a: string}\n  reply: {b: string}\n  shapes:\n  - "
	for body, want := range map[string]string{
		"confg: {}":  `4:1: unknown key "confg" did you mean "config"?`,
		"404: x":     `unknown key "404"`,
		"<<: {a: 1}": "merge keys",

		"config: {a: strng}":                                       `4:13: unknown type "strng" did you mean "string"?`,
		"config: {a: {lsit: string}}":                              `did you mean "list"?`,
		"config: {a: {tpye: string, doc: d}}":                      `did you mean "type"?`,
		"config: {a: Session}":                                     `unknown type "Session"`,
		"config: {a: {type: string, doc: one, two}}":               "a comma ends the value",
		"config: {a: {type: integer, default: 1.9}}":               `"1.9" is not a valid integer`,
		`config: {a: {type: integer, default: "12"}}`:              `"12" is not a valid integer`,
		"config: {a: {type: integer, default: 010}}":               "leading zero",
		"config: {a: {type: number, default: 1_000}}":              "separator",
		"config: {a: {type: int, default: 9007199254740993}}":      "below 2^53",
		"config: {a: {type: boolean, default: yes}}":               "write true or false",
		"config: {a: {type: string, default: ~}}":                  "found nothing",
		"config: {a: {type: string, default: !!js x}}":             "no YAML tags",
		"config: {a: {type: int, min: 1, default: 0}}":             "outside the range",
		"config: {a: {type: {enum: [on, off]}, default: of}}":      `did you mean`,
		"config: {a: {enum: []}}":                                  "at least one value",
		"config: {a: {type: int, required: true, default: 1}}":     "cannot be required",
		"config: {a: {object: {b: {type: int, live: true}}}}":      "only a top-level config field",
		"config: {my-name: string, my_name: string}":               "becomes MyName in Go, and so does dshgen.yaml:4:10",
		"config: {a: {object: {b: {enum: [x]}}}, aB: {enum: [y]}}": "becomes ConfigAB in Go",
		"config: {__proto__: string}":                              "not a valid field name",

		"tools: {a_b: {doc: d}, a-b: {doc: d}}": "becomes ABTool in Go",
		"tools: {a: {params: {}}}":              `the key "doc" is missing`,
		"commands: {/a: {doc: d}}":              "leave out the slash",

		"seams: [confien]":                                 `did you mean "confine"?`,
		"seams:\n-\n- confine":                             "found nothing",
		"seams: [confine, confine]":                        "listed twice",
		"seams: [tools]":                                   "not listed by hand",
		"seams: [warn]":                                    "move it to calls",
		"seams: [sessionEvent]":                            `the key "types" is missing`,
		"seams: [{toolGuard: {onFailure: refuse}}]":        "write {use: toolGuard",
		"seams: [{use: promptContext, onFailure: refuse}]": "cannot refuse",
		"seams: [../outside.yaml]":                         "inside the plugin's folder",
		"seams: [absent.yaml]":                             "cannot read the seam",

		own + "{service: s, atfer: m, send: {a: result}}":                     `did you mean "after"?`,
		own + "{service: s, after: m}":                                        `the key "a" is missing`,
		own + "{service: s, after: m, send: {a: 'result.x()'}}":               "never JavaScript",
		own + "{service: s, before: m, send: {a: result.x}}":                  `cannot start with "result"`,
		own + "{service: s, after: m, send: {a: result}, apply: {result: c}}": `unknown reply field "c"`,
		own + "{service: s, rescue: m, send: {a: error.message}}":             `the key "code" is missing`,
		own + "{listen: e, send: {a: args.0}, apply: {result: b}}":            "only observes",
		own + "{adapter: shell-env}":                                          "only catalog seams",
		own + "{service: $plugin, register: m, send: {a: args.0}}":            "only catalog seams",
		own + "{service: s, invoke: m}":                                       "write call: mine",
		own + "{listen: e, blocks: true, send: {a: args.0}}":                  "with listen, blocks is always false",
		own + "{prompt: section, send: {a: agent}}":                           `the key "order" is missing`,
		own + "{prompt: contxt, send: {a: agent}}":                            `did you mean "context"?`,
		own + "{prompt: context, order: options.rank, send: {a: agent}}":      `no field "rank" in options`,

		"seams: [{use: postExecute, deadline: 5}]":   "with its unit",
		"seams: [{use: postExecute, deadline: -1s}]": "above zero",
		"seams: [{use: toolGuard, deadline: 4s}]":    "can be 3s at most",
		"calls: [{use: askApproval, deadline: 1s}]":  "give its context one",

		call + "{service: s, after: m, send: {a: result}}":                                                "write invoke: METHOD",
		call + "{service: s, invok: m, return: result}":                                                   `did you mean "invoke"?`,
		call + "{service: s, invoke: m}":                                                                  `the key "b" is missing`,
		call + "{service: s, invoke: m, return: {b: result, c: result}}":                                  `unknown key "c"`,
		call + "{service: s, invoke: m, return: result, args: [request.aa]}":                              `no field "aa" in request`,
		call + "{service: s, invoke: m, return: result, args: [{kind: text}]}":                            "plain text is written {const: TEXT}",
		call + "{service: s, invoke: m, return: result, args: [result]}":                                  `cannot start with "result"`,
		call + "{service: s, invoke: m, return: result, skip: {return: {}}}":                              `the key "when" is missing`,
		strings.Replace(call, "  reply: {b: string}\n", "", 1) + "{service: s, invoke: m, args: [agent]}": `cannot start with "agent"`,
		strings.Replace(call, "reply: {b: string}", "during: tool", 1) + "{service: s, invoke: m}":        "add reply: {}",
	} {
		_, err := load(head + body)
		if found := diag.From(err); len(found) != 1 || !strings.Contains(found[0].Error()+" "+found[0].Hint, want) {
			t.Errorf("%s\nwant %q, got %v", body, want, err)
		}
	}
}

func TestAnEmptySpecIsRefused(t *testing.T) {
	for _, text := range []string{"", "# nothing\n", "---\n", "~"} {
		_, err := load(text)
		expect.Contains(t, err.Error(), "the file is empty")
	}
}
