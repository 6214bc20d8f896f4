// Package paths answers where a path really leads, and what lies inside what.
package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Within reports whether path is root or below it. Both must be clean and absolute. It does not look at the disk.
func Within(path, root string) bool {
	return path == root || strings.HasPrefix(path, strings.TrimSuffix(root, "/")+"/")
}

// WithinAny returns the first of roots that path is within, or "".
func WithinAny(path string, roots []string) string {
	if i := slices.IndexFunc(roots, func(root string) bool { return Within(path, root) }); i >= 0 {
		return roots[i]
	}
	return ""
}

// Lineage returns a clean absolute path and each folder above it, nearest first.
func Lineage(path string) []string {
	lineage := []string{path}
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		lineage = append(lineage, parent)
	}
	return lineage
}

// ExpandHome replaces a leading ~ with home. It leaves ~user alone.
func ExpandHome(path, home string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// Resolved is where a path leads.
type Resolved struct {
	Path  string   // with no link in it
	Links []string // the real place of each link on the way
}

// Resolve follows an absolute path as the kernel does when it creates a file there.
// Unlike filepath.EvalSymlinks, it accepts a tail that does not exist yet, and follows a dangling link.
func Resolve(path string) (Resolved, error) {
	const maxLinks = 40
	resolved, missing := Resolved{Path: "/"}, false
	for rest := strings.Split(path, "/"); len(rest) > 0; {
		name := rest[0]
		rest = rest[1:]
		next := filepath.Join(resolved.Path, name)
		if missing && name == ".." {
			return resolved, syscall.ENOENT
		}
		info, err := os.Lstat(next)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			resolved.Path, missing = next, true
		case err != nil:
			return resolved, errors.Unwrap(err)
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := os.Readlink(next)
			if err != nil {
				return resolved, errors.Unwrap(err)
			}
			if resolved.Links = append(resolved.Links, next); len(resolved.Links) > maxLinks {
				return resolved, syscall.ELOOP
			}
			if filepath.IsAbs(target) {
				resolved.Path = "/"
			}
			rest = append(strings.Split(target, "/"), rest...)
		case !info.IsDir() && len(rest) > 0:
			return resolved, syscall.ENOTDIR
		default:
			resolved.Path = next
		}
	}
	return resolved, nil
}

// Real returns where a path leads, or the path itself if that cannot be told.
func Real(path string) string {
	if resolved, err := Resolve(path); err == nil {
		return resolved.Path
	}
	return filepath.Clean(path)
}
