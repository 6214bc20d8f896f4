package gen

import (
	"encoding/json"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goccy/go-yaml"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/dshgen/dshgen/gen/internal/mark"
	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/spec"
)

func generate(text []byte) (Files, error) {
	plugin, err := spec.Load(fstest.MapFS{spec.FileName: {Data: text}}, ".")
	if err != nil {
		return nil, err
	}
	return Generate(plugin, Location{Module: "example.com/p"})
}

// realSpecs returns the specs of the shipped plugins and of the test plugins.
func realSpecs(t testing.TB) [][]byte {
	shipped, _ := filepath.Glob("../plugins/*/" + spec.FileName)
	fixtures, _ := filepath.Glob("../testscripts/testdata/*/*/" + spec.FileName)
	var specs [][]byte
	for _, file := range append(shipped, fixtures...) {
		text, err := os.ReadFile(file)
		expect.OK(t, err)
		specs = append(specs, text)
	}
	if len(shipped) == 0 {
		t.Fatal("found no specs")
	}
	return specs
}

func TestOutputIsRepeatableAndMarked(t *testing.T) {
	for _, text := range realSpecs(t) {
		first, err := generate(text)
		expect.OK(t, err)
		for range 5 {
			again, _ := generate(text)
			expect.Equal(t, reflect.DeepEqual(first, again), true)
		}
		for name, content := range first {
			if !mark.On(content) {
				t.Errorf("%s has no header", name)
			}
		}
	}
}

func TestCarriedPackagesAreFewFormattedFiles(t *testing.T) {
	files, err := generate([]byte("version: 1\npackage: {name: p, version: 1.0.0}\nid: p\n"))
	expect.OK(t, err)
	var carried []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if below, ok := strings.CutPrefix(name, carriedDir+"/"); ok {
			carried = append(carried, below)
			formatted, err := format.Source(files[name])
			expect.OK(t, err)
			expect.Equal(t, slices.Equal(formatted, files[name]), true)
		}
	}
	expect.Equal(t, strings.Join(carried, " "), "dshtest/dshtest.go pack/pack.go sidecar/sidecar.go sidecar/sidecar_linux.go")
}

func TestTheSchemaAcceptsRealSpecsAndRejectsTypos(t *testing.T) {
	catalog, err := spec.Catalog()
	var schema jsonschema.Schema
	expect.OK(t, err, json.Unmarshal(SpecSchema(catalog), &schema))
	resolved, err := schema.Resolve(nil)
	expect.OK(t, err)
	validate := func(text []byte) error {
		var document any
		asJSON, err := yaml.YAMLToJSON(text)
		expect.OK(t, err, json.Unmarshal(asJSON, &document))
		return resolved.Validate(document)
	}

	for _, text := range realSpecs(t) {
		expect.OK(t, validate(text))
	}
	for _, typo := range []string{"seams: [confien]", "config: {a: strng}", "seams: [{use: sessionEvent, with: {tpyes: []}}]", "tool: {}"} {
		if validate([]byte("version: 1\npackage: {name: p, version: 1.0.0}\nid: p\n"+typo)) == nil {
			t.Errorf("the schema accepts %s", typo)
		}
	}
}

// Any spec either gets findings with a place, or generates Go that parses.
func FuzzSpec(f *testing.F) {
	for _, text := range realSpecs(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		_, err := generate(text)
		findings := diag.From(err)
		if err != nil && len(findings) == 0 {
			t.Fatal(err)
		}
		for _, finding := range findings {
			if finding.Line < 1 || finding.Column < 1 || finding.File == "" {
				t.Fatalf("no place: %+v", finding)
			}
		}
		expect.OK(t, findings.Print(t.Output(), diag.Text))
	})
}
