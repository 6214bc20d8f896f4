// Package roots decides which of the extra directories that a user named may be written to, right now.
package roots

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/dshgen/dshgen/runtime/internal/paths"
)

// Keeper remembers what must outlast an edit of the list: where each entry led, and which workspaces agents have had.
type Keeper struct {
	host host

	mu         sync.Mutex
	pins       map[string]paths.Resolved
	workspaces []string
}

// NewKeeper returns a Keeper for the environment of getenv. pluginDir is kept out of every grant.
func NewKeeper(getenv func(string) string, pluginDir string) *Keeper {
	return &Keeper{host: newHost(getenv, pluginDir)}
}

// Set is one version of the user's list.
type Set struct {
	keeper  *Keeper
	entries []entry
	dirs    []string // of the entries that are not refused outright
}

type entry struct {
	written string
	paths.Resolved
	refusal string
}

// Pin resolves each entry to its real path. One that was in the previous list keeps the path that it had.
func (k *Keeper) Pin(list []string) *Set {
	k.mu.Lock()
	defer k.mu.Unlock()
	set, pins := &Set{keeper: k}, map[string]paths.Resolved{}
	for _, written := range list {
		e := k.pin(written)
		if e.refusal == "" {
			set.dirs = append(set.dirs, e.Path)
			if _, kept := k.pins[written]; kept || e.absence() == "" {
				pins[written] = e.Resolved
			}
		}
		set.entries = append(set.entries, e)
	}
	k.pins = pins
	return set
}

func (k *Keeper) pin(written string) entry {
	e, path := entry{written: written}, paths.ExpandHome(written, k.host.home)
	if !filepath.IsAbs(path) {
		e.refusal = "it is not an absolute path"
		return e
	}
	var pinned bool
	if e.Resolved, pinned = k.pins[written]; !pinned {
		var err error
		if e.Resolved, err = paths.Resolve(path); err != nil {
			e.refusal = fmt.Sprintf("it cannot be resolved (%v)", err)
			return e
		}
	}
	if e.refusal = k.host.danger(e.Path); !utf8.ValidString(e.Path) {
		e.refusal = "its real path is not UTF-8, which the harness cannot pass on"
	}
	return e
}

// absence returns why the pinned directory is not there now, or "".
func (e entry) absence() string {
	now, err := paths.Resolve(e.Path)
	if len(now.Links) > 0 {
		return fmt.Sprintf("%s has been replaced by a symbolic link", now.Links[0])
	}
	var info os.FileInfo
	if err == nil {
		info, err = os.Stat(e.Path)
	}
	if err != nil {
		return "it does not exist"
	} else if !info.IsDir() {
		return "it is not a directory"
	}
	return ""
}

// Grant is what a Set amounts to at one moment, for one workspace.
type Grant struct {
	Dirs    []string // real paths, none inside another or inside the workspace
	Ignored []Ignored
}

// Ignored is an entry that grants nothing.
type Ignored struct{ Entry, Reason string }

// Grant looks at the disk as it is now. The workspace may be "" if there is no session.
func (s *Set) Grant(workspace string) Grant {
	var grant Grant
	var covered, usable []string
	if workspace != "" {
		covered = []string{paths.Real(workspace)}
	}
	workspaces := s.keeper.remember(covered)
	for _, e := range s.entries {
		reason := e.refusal
		if reason == "" {
			reason = s.plantable(e, workspaces)
		}
		if reason == "" {
			reason = e.absence()
		}
		if reason == "" {
			usable = append(usable, e.Path)
		} else {
			grant.Ignored = append(grant.Ignored, Ignored{e.written, reason})
		}
	}
	// A directory inside a writable one is left out. It is writable anyway, and a running command could swap it.
	for _, dir := range slices.Sorted(slices.Values(usable)) {
		if paths.WithinAny(dir, covered) == "" {
			covered, grant.Dirs = append(covered, dir), append(grant.Dirs, dir)
		}
	}
	return grant
}

func (k *Keeper) remember(workspaces []string) []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, workspace := range workspaces {
		if !slices.Contains(k.workspaces, workspace) {
			k.workspaces = append(k.workspaces, workspace)
		}
	}
	return slices.Clip(k.workspaces)
}

// plantable returns why an agent might have chosen where the entry leads, or "".
// Links resolve afresh at each start, so one that an agent can rewrite would move the grant then.
func (s *Set) plantable(e entry, workspaces []string) string {
	for _, link := range e.Links {
		for _, writable := range []struct {
			what string
			dirs []string
		}{{"the workspace", workspaces}, {"the temp directory", s.keeper.host.temp}, {"the extra directory", s.dirs}} {
			if dir := paths.WithinAny(filepath.Dir(link), writable.dirs); dir != "" {
				return fmt.Sprintf("it passes through the symbolic link %s in %s %s, which an agent could redirect; name its real path instead",
					link, writable.what, dir)
			}
		}
	}
	return ""
}

// Covering returns the granted directory that a write to path would land in, or "".
func (g Grant) Covering(path string) string {
	resolved, err := paths.Resolve(path)
	if err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return paths.WithinAny(resolved.Path, g.Dirs)
}

// Redirect returns a link inside an extra directory that the workspace's path passes through, or "".
// The sandbox follows that path afresh for each command, so whoever can write the link chooses the workspace.
func (s *Set) Redirect(workspace string) string {
	resolved, _ := paths.Resolve(workspace) // the links up to a failure still count
	for _, link := range resolved.Links {
		if paths.WithinAny(filepath.Dir(link), s.dirs) != "" {
			return link
		}
	}
	return ""
}

// Locate resolves a path as a person types it, relative to dir.
// It also returns which place that is writable without any grant the path lies in, if one.
func (s *Set) Locate(path, dir, workspace string) (resolved, stock string, err error) {
	if path = paths.ExpandHome(path, s.keeper.host.home); !filepath.IsAbs(path) {
		path = dir + "/" + path
	}
	found, err := paths.Resolve(path)
	if paths.Within(found.Path, paths.Real(workspace)) {
		stock = "the workspace"
	} else if paths.WithinAny(found.Path, s.keeper.host.temp) != "" {
		stock = "a temp directory"
	}
	return found.Path, stock, err
}
