package direnv

import (
	"crypto/sha256"
	"io"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"
)

// coarsestClock is the longest tick of any file system's timestamps. A second write within a tick may not show in them.
const coarsestClock = 2 * time.Second

// stamp is what stat says of a file. It is zero if there is none.
type stamp struct {
	device, inode     uint64
	mode              os.FileMode
	size              int64
	modified, changed time.Time // the second cannot be set back, so it shows an edit that hides from the first
}

func stampOf(info os.FileInfo, err error) stamp {
	if err != nil {
		return stamp{}
	}
	raw := info.Sys().(*syscall.Stat_t)
	device, changed := deviceAndCtime(raw)
	return stamp{device, raw.Ino, info.Mode(), info.Size(), info.ModTime(), changed}
}

// input is the state of one file that an evaluation depends on.
type input struct {
	link, target stamp
	digest       [sha256.Size]byte // taken only while the stamps are too young to trust
	presenceOnly bool
}

// inputs maps paths to their states at one moment.
type inputs map[string]input

func statInput(path string) input {
	state := input{link: stampOf(os.Lstat(path))}
	if state.target = state.link; state.link.mode&os.ModeSymlink != 0 {
		state.target = stampOf(os.Stat(path))
	}
	return state
}

func (i input) present() bool { return i.target != stamp{} }

func (i input) changedSince(t time.Time) bool {
	return i.link.changed.After(t) || i.target.changed.After(t)
}

// add records the present state of files.
func (in inputs) add(files ...string) {
	for _, path := range files {
		state := statInput(path)
		if state.target.mode.IsRegular() && state.changedSince(time.Now().Add(-coarsestClock)) {
			state.digest = digestOf(path)
		}
		in[path] = state
	}
}

// addPresence records only whether files exist.
func (in inputs) addPresence(files ...string) {
	for _, path := range files {
		state := statInput(path)
		state.presenceOnly = true
		in[path] = state
	}
}

// changed returns a file that is no longer as recorded, or "". It is not safe for concurrent use.
func (in inputs) changed() string {
	for path, was := range in {
		now := statInput(path)
		switch {
		case was.presenceOnly:
			if now.present() != was.present() {
				return path
			}
		case now.link != was.link || now.target != was.target:
			return path
		case was.digest != now.digest:
			// Once it has matched after the tick is over, the stamps are enough.
			settled := !now.changedSince(time.Now().Add(-coarsestClock))
			if digestOf(path) != was.digest {
				return path
			} else if settled {
				in[path] = now
			}
		}
	}
	return ""
}

// files lists the inputs that exist and whose content counts.
func (in inputs) files() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(in)), func(path string) bool { return in[path].presenceOnly || !in[path].present() })
}

func digestOf(path string) (digest [sha256.Size]byte) {
	const mostBytes = 4 << 20
	if file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0); err == nil {
		defer file.Close()
		hash := sha256.New()
		_, _ = io.CopyN(hash, file, mostBytes) // a short read only makes the digest differ
		hash.Sum(digest[:0])
	}
	return digest
}
