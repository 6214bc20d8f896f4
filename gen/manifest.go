package gen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
)

// Targets lists the platforms that a plugin can be built for, as os/arch.
func Targets() []string {
	return []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64"}
}

// BinaryPath returns where, in the package, the wrapper looks for the binary of a target.
func BinaryPath(p *model.Plugin, target string) string {
	return "bin/" + strings.Replace(target, "/", "-", 1) + "/" + p.ID
}

// manifest has no scripts, dependencies or peer ranges: each of those is a way for an install to fail.
func manifest(p *model.Plugin) []byte {
	exports := object{{".", "./index.js"}, {"./package.json", "./package.json"}}
	dsh := object{{"bundle", object{{"patch", "./cordis.patch.yml"}}}}
	shipped := []any{"adapters", "bin", "cordis.patch.yml", "index.js", "lib", "seams"}
	if hasBrowserHalf(p) {
		exports = exports.with("./client", "./client.js")
		dsh = dsh.with("client", object{{"platform", "web"}})
		shipped = append(shipped, "client.js")
	}
	var binaries []any
	for _, target := range Targets() {
		binaries = append(binaries, BinaryPath(p, target))
	}
	manifest := object{{"//", header}, {"name", p.Package.Name}, {"version", p.Package.Version}}.
		with("description", p.Package.Description).
		with("license", p.Package.License).
		with("repository", p.Package.Repository).
		with("type", "module").
		with("exports", exports).
		with("files", shipped).
		with("dsh", dsh).
		// Without this, pnpm drops the executable bit when it packs.
		with("publishConfig", object{{"executableFiles", binaries}})
	return []byte(jsonStyle.block(manifest) + "\n")
}

// patch inserts the row with no config. An override replaces a row's whole config, so defaults live in the wrapper.
func patch(p *model.Plugin) []byte {
	return fmt.Appendf(nil, "# %s\n\n- insert:\n    - id: %s\n      name: %s\n", header, yamlString(p.ID), yamlString(p.Package.Name))
}

var (
	plainYAML = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	yamlWords = []string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
)

// yamlString leaves the quotes off only where every reader of YAML sees a string.
func yamlString(text string) string {
	if plainYAML.MatchString(text) && !slices.Contains(yamlWords, strings.ToLower(text)) {
		return text
	}
	return quote(text)
}
