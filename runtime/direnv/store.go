package direnv

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/BurntSushi/toml"

	"github.com/dshgen/dshgen/runtime/internal/paths"
)

const maxRCBytes = 1 << 20

// store is direnv's own record of what the user trusts. Reading it here, on the host, takes no process,
// and nothing that an .envrc prints can change the verdict. direnv still checks for itself when it runs.
type store struct{ home, dataDir, configDir string }

// settings is the part of direnv.toml that decides which file applies and whether it is trusted.
type settings struct {
	LoadDotenv bool `toml:"load_dotenv"` // the older place for it
	Global     struct {
		LoadDotenv bool `toml:"load_dotenv"`
	}
	Whitelist struct{ Prefix, Exact []string }
}

func (s store) tomlFiles() []string {
	return []string{filepath.Join(s.configDir, "direnv.toml"), filepath.Join(s.configDir, "config.toml")}
}

// configFiles lists what direnv reads for every .envrc and does not watch, present or not.
func (s store) configFiles() []string {
	lib := filepath.Join(s.configDir, "lib")
	files := append(s.tomlFiles(), filepath.Join(s.configDir, "direnvrc"), filepath.Join(s.home, ".direnvrc"), lib)
	scripts, _ := fs.Glob(os.DirFS(lib), "*.sh")
	for _, script := range scripts {
		files = append(files, filepath.Join(lib, script))
	}
	return files
}

func (s store) settings() (settings, error) {
	var found settings
	for _, file := range s.tomlFiles() {
		if _, err := toml.DecodeFile(file, &found); err == nil {
			break
		} else if !errors.Is(err, fs.ErrNotExist) {
			return found, fmt.Errorf("direnv's config %s cannot be read", file)
		}
	}
	return found, nil
}

// rcNames lists the names that direnv looks for in a folder, in order.
func (s settings) rcNames() []string {
	if s.LoadDotenv || s.Global.LoadDotenv {
		return []string{".envrc", ".env"}
	}
	return []string{".envrc"}
}

// rcFile is an .envrc, as it was at one reading.
type rcFile struct {
	path    string // its folder's real path and its own name, which may be a link
	content []byte
}

// findRC returns the file that direnv would load in dir. Its path is empty if there is none.
func findRC(dir string, names []string) (rcFile, error) {
	for _, dir := range paths.Lineage(paths.Real(dir)) {
		for _, name := range names {
			rc, err := readRC(filepath.Join(dir, name))
			if !errors.Is(err, errNoRC) {
				return rc, err
			}
		}
	}
	return rcFile{}, nil
}

// errNoRC covers all that direnv passes over: nothing there, a folder, a dangling link, a file that it may not read.
var errNoRC = errors.New("there is no readable file there")

func readRC(path string) (rcFile, error) {
	rc := rcFile{path: path}
	// Without O_NONBLOCK, opening a FIFO would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return rc, errNoRC
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil || info.IsDir():
		return rc, errNoRC
	case !info.Mode().IsRegular():
		return rc, errors.New("it is not a regular file")
	}
	if rc.content, err = io.ReadAll(io.LimitReader(file, maxRCBytes+1)); len(rc.content) > maxRCBytes {
		return rc, errors.New("it is larger than the limit of 1 MiB")
	}
	return rc, err
}

func (s store) allowEntry(rc rcFile) string {
	return filepath.Join(s.dataDir, "allow", fmt.Sprintf("%x", sha256.Sum256(append([]byte(rc.path+"\n"), rc.content...))))
}

func (s store) denyEntry(rc rcFile) string {
	return filepath.Join(s.dataDir, "deny", fmt.Sprintf("%x", sha256.Sum256([]byte(rc.path+"\n"))))
}

// standing returns Denied, Blocked, or Pending for a file that may be evaluated.
func (s store) standing(rc rcFile, config settings) State {
	byPrefix := func(prefix string) bool { return strings.HasPrefix(rc.path, paths.ExpandHome(prefix, s.home)) }
	byName := func(exact string) bool {
		exact = filepath.Clean(paths.ExpandHome(exact, s.home))
		return rc.path == exact || rc.path == filepath.Join(exact, ".envrc")
	}
	switch {
	case exists(s.denyEntry(rc)):
		return Denied
	case exists(s.allowEntry(rc)), slices.ContainsFunc(config.Whitelist.Prefix, byPrefix), slices.ContainsFunc(config.Whitelist.Exact, byName):
		return Pending
	}
	return Blocked
}

// allow writes the entry itself. direnv allow would read the file again, and follows a link to another .envrc.
func (s store) allow(rc rcFile) error {
	entry := s.allowEntry(rc)
	if err := os.MkdirAll(filepath.Dir(entry), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(entry, []byte(rc.path+"\n"), 0o644); err != nil {
		return err
	}
	return os.RemoveAll(s.denyEntry(rc))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
