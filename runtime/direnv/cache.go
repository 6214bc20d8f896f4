package direnv

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dshgen/dshgen/runtime/internal/paths"
)

const maxCached = 256

// cache holds evaluations by job key. One that the user approved for the host is held by the file's path alone,
// and serves every sandbox.
type cache struct {
	mu      sync.Mutex
	entries map[string]*evaluation
}

// current returns the evaluation that still holds for a job, or nil. Without reuse, only an approved one counts.
func (c *cache) current(j job, reuse bool) *evaluation {
	c.mu.Lock()
	defer c.mu.Unlock()
	if approved := c.entries[j.rc.path]; approved.holdsFor(j) {
		return approved
	}
	if ev := c.entries[j.key()]; reuse && ev.holdsFor(j) {
		return ev
	}
	return nil
}

func (ev *evaluation) holdsFor(j job) bool {
	return ev != nil && ev.direnv == j.direnv && bytes.Equal(ev.content, j.rc.content) &&
		(ev.expires.IsZero() || time.Now().Before(ev.expires)) && ev.inputs.changed() == ""
}

func (c *cache) put(key string, ev *evaluation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]*evaluation{}
	}
	// A slow evaluation may finish after the reload that replaced it.
	if old := c.entries[key]; old == nil || old.started.Before(ev.started) {
		c.entries[key] = ev
	}
	if len(c.entries) > maxCached {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(c.entries)), func(a, b string) int {
			return c.entries[a].started.Compare(c.entries[b].started)
		})
		delete(c.entries, oldest)
	}
}

// forget drops every evaluation of a job's file, and returns the names that the job last exported.
func (c *cache) forget(j job) (exported []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.entries[j.key()]
	if approved := c.entries[j.rc.path]; approved != nil && (last == nil || approved.started.After(last.started)) {
		last = approved
	}
	if last != nil {
		exported = last.Exported
	}
	maps.DeleteFunc(c.entries, func(_ string, ev *evaluation) bool { return ev.RC == j.rc.path })
	return exported
}

// inputsOf lists every file that an evaluation of rc has depended on.
func (c *cache) inputsOf(rc string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var files []string
	for _, ev := range c.entries {
		for path, state := range ev.inputs {
			if ev.RC == rc && !state.presenceOnly {
				files = append(files, path)
			}
		}
	}
	return files
}

func (c *cache) dirsBelow(root string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var dirs []string
	root = paths.Real(root)
	for _, ev := range c.entries {
		if paths.Within(ev.RC, root) {
			dirs = append(dirs, filepath.Dir(ev.RC))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
