package roots

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/runtime/internal/direnvdirs"
	"github.com/dshgen/dshgen/runtime/internal/paths"
)

// host holds the places on this machine that decide whether an entry is safe.
type host struct {
	home      string
	temp      []string // writable in every workspace-write session
	protected []place
}

// place is a folder that the agent could escape the sandbox by writing to.
type place struct {
	what string
	paths.Resolved
	insideIsSafe bool
}

func newHost(getenv func(string) string, pluginDir string) host {
	h := host{home: getenv("HOME"), temp: []string{paths.Real("/tmp"), paths.Real(cmp.Or(getenv("TMPDIR"), "/tmp"))}}
	protect := func(what, path string, insideIsSafe bool) {
		path, _ = filepath.Abs(paths.ExpandHome(path, h.home))
		resolved, err := paths.Resolve(path)
		if err != nil {
			resolved.Path = path
		}
		h.protected = append(h.protected, place{what, resolved, insideIsSafe})
	}
	protect("the root directory", "/", true)
	protect("the home directory", h.home, true)
	protect("the kernel's process files", "/proc", false)
	protect("the device files", "/dev", false)
	protect("the harness home", cmp.Or(strings.TrimSpace(getenv("DSH_HOME")), "~/.dsh"), false)
	protect("this plugin's own files", pluginDir, false)
	// The user's shell may have other XDG variables than the harness, so the usual places count too.
	homeOnly := func(name string) string { return map[string]string{"HOME": h.home}[name] }
	for _, env := range []func(string) string{getenv, homeOnly} {
		protect("direnv's data directory", direnvdirs.Data(env), false)
		protect("direnv's config directory", direnvdirs.Config(env), false)
	}
	return h
}

// danger returns why dir must never be granted, or "".
func (h host) danger(dir string) string {
	for _, p := range h.protected {
		var relation string
		switch inside, covers := contains(p.Path, dir), contains(dir, p.Path); {
		case inside && covers:
			relation = "is"
		case covers:
			relation = "covers"
		case inside && !p.insideIsSafe:
			relation = "lies inside"
		case slices.ContainsFunc(p.Links, func(link string) bool { return contains(dir, filepath.Dir(link)) }):
			relation = "holds a link on the way to"
		default:
			continue
		}
		return fmt.Sprintf("it %s %s (%s), and writing there would undo the sandbox", relation, p.what, p.Path)
	}
	return ""
}

// contains goes by identity as well as by name, for bind mounts and for disks that ignore case.
func contains(root, path string) bool {
	if paths.Within(path, root) {
		return true
	}
	rootInfo, err := os.Stat(root)
	return err == nil && slices.ContainsFunc(paths.Lineage(path), func(dir string) bool {
		info, err := os.Stat(dir)
		return err == nil && os.SameFile(info, rootInfo)
	})
}
