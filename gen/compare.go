package gen

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/gen/internal/mark"
)

// Status says how a file on disk differs from what is generated.
type Status string

// The statuses.
const (
	Missing  Status = "missing"
	Stale    Status = "stale"
	Orphaned Status = "orphaned" // dshgen wrote it, and no longer would
	Foreign  Status = "foreign"  // dshgen would write it, but someone else has
)

// Change is one such difference.
type Change struct {
	Path     string // slash-separated, relative to the plugin's folder
	Status   Status
	Old, New []byte
}

// Compare lists how a plugin's folder differs from its generated files.
func (files Files) Compare(dir string) ([]Change, error) {
	present, err := candidates(dir)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(present, maps.Keys(files))))) {
		change := Change{Path: name, New: files[name]}
		if change.Status, change.Old, err = inspect(filepath.Join(dir, name), change.New); err != nil {
			return nil, err
		}
		if change.Status != "" {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// inspect returns a file's status and contents. The status is empty if there is nothing to do.
func inspect(file string, wanted []byte) (Status, []byte, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return Missing, nil, nil
	} else if err != nil {
		return "", nil, err
	}
	var found []byte
	if info.Mode().IsRegular() {
		if found, err = os.ReadFile(file); err != nil {
			return "", nil, err
		}
	}
	owned := mark.On(found) || strings.HasSuffix(file, partialSuffix)
	switch {
	case wanted == nil && owned:
		return Orphaned, found, nil
	case wanted == nil || bytes.Equal(found, wanted):
		return "", nil, nil
	case owned:
		return Stale, found, nil
	}
	return Foreign, found, nil
}

// candidates lists the files that might be dshgen's: those of its formats, in the places where it writes.
func candidates(dir string) ([]string, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			if path.Dir(name) != path.Dir(carriedDir) && slices.Contains([]string{".go", ".js", ".json", ".md", ".yml", partialSuffix}, path.Ext(name)) {
				names = append(names, name)
			}
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case name != "." && name != path.Dir(carriedDir) && !strings.HasPrefix(name+"/", PackageDir+"/") && !strings.HasPrefix(name+"/", carriedDir+"/"):
			return fs.SkipDir
		}
		return nil
	})
	return names, err
}
