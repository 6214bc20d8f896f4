package gen

import (
	"path"
	"regexp"
	"strings"

	"github.com/dshgen/dshgen/templates"
)

type module struct{ name, source string }

// relativeImport matches an import statement, and not an import of types in a comment.
var relativeImport = regexp.MustCompile(`from "(\.\.?/[\w/-]+\.js)"`)

// withImports reads templates and all that they import, each after its own imports.
func withImports(names []string) ([]module, error) {
	var modules []module
	seen := map[string]bool{}
	var visit func(string) error
	visit = func(name string) error {
		if seen[name] {
			return nil
		}
		seen[name] = true
		source, err := templates.Files.ReadFile(name)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(source)) {
			if !strings.Contains(line, `.js"`) {
				continue
			}
			if match := relativeImport.FindStringSubmatch(line); match != nil {
				if err := visit(path.Join(path.Dir(name), match[1])); err != nil {
					return err
				}
			}
		}
		modules = append(modules, module{name, string(source)})
		return nil
	}
	for _, name := range names {
		if err := visit(name); err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// camelCase gives the identifier for a module's name.
func camelCase(name string) string {
	words := strings.Split(name, "-")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
