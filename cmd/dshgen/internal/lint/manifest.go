package lint

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/Masterminds/semver/v3"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/yamltree"
)

const manifestName = "package.json"

// manifest is the part of package.json that decides whether a plugin installs and boots.
type manifest struct {
	Files                []string
	Scripts              map[string]string
	Engines              map[string]string
	Dependencies         map[string]string
	OptionalDependencies map[string]string
	PeerDependencies     map[string]string
	Dsh                  struct{ Bundle struct{ Patch any } } // a path, or in later releases a list of them

	file string
	text []byte
}

func (l *linter) npmPackage(from source) error {
	m, err := l.readManifest(from)
	if m == nil {
		return err
	}
	l.dependencies(m)
	l.ranges(m)
	if _, ok := m.Scripts["prepare"]; ok {
		l.found.Warnf(m.at("scripts", "prepare"), "prepare-script", "pnpm refuses to install a package with a prepare script from git").
			Fix("commit the built files and build in prepack, or tell users to add it to allowBuilds")
	}

	patches, listed := m.Dsh.Bundle.Patch.([]any)
	if !listed {
		patches = []any{m.Dsh.Bundle.Patch}
	}
	rows := l.stockRows()
	for _, patch := range patches {
		if name, ok := patch.(string); !ok {
			l.found.Warnf(m.at("dsh"), "no-bundle", "there is no dsh.bundle.patch, so installing the package adds no row").
				Fix(`add "dsh": {"bundle": {"patch": "./cordis.patch.yml"}}`)
		} else if err := l.bundledPatch(from, m, path.Clean(name), rows); err != nil {
			return err
		}
	}
	return nil
}

// readManifest returns nil after a finding that leaves nothing more to check.
func (l *linter) readManifest(from source) (*manifest, error) {
	m := &manifest{file: from.label(manifestName)}
	var err error
	switch m.text, err = from.read(manifestName); {
	case errors.Is(err, fs.ErrNotExist):
		l.found.Errorf(diag.Start(m.file), "bad-manifest", "there is no %s", manifestName).Fix("name a plugin's folder, its tarball or its patch file")
	case errors.Is(err, errBadTarball):
		l.found.Errorf(diag.Start(from.label("")), "bad-tarball", "%v", err).Fix("pack it again")
	case err != nil:
		return nil, err
	case len(m.text) > yamltree.MaxBytes:
		l.found.Errorf(diag.Start(m.file), "too-large", "the file is larger than the limit of 1 MiB")
	case bytes.HasPrefix(m.text, []byte("\ufeff")):
		l.found.Errorf(diag.Start(m.file), "bad-manifest", "the file starts with a byte order mark, which the harness cannot parse").Fix("save it as UTF-8 without one")
	default:
		// A field of another type than expected is left empty, and is not a fault of syntax.
		if syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(m.text, m)); bad {
			l.found.Errorf(m.pos(int(syntax.Offset)-1), "bad-manifest", "invalid JSON: %v", syntax).Fix("correct the syntax there")
			break
		}
		return m, nil
	}
	return nil, nil
}

func (l *linter) bundledPatch(from source, m *manifest, name string, rows map[string]row) error {
	at := m.at("dsh", "bundle", "patch")
	data, err := from.read(name)
	switch _, packed := from.(tarball); {
	case errors.Is(err, fs.ErrNotExist) && packed:
		l.found.Errorf(at, "patch-not-packed", "%s is not in the tarball, so the install fails", name).Fix("add %q to files, and pack it again", name)
	case errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name):
		l.found.Errorf(at, "patch-missing", "the package has no file %s", name).Fix("create it, or correct the path")
	case errors.Is(err, errBadTarball):
		l.found.Errorf(at, "bad-tarball", "%v", err).Fix("pack it again")
	case err != nil:
		return err
	default:
		if !packed && m.Files != nil && !ships(m.Files, name) {
			l.found.Errorf(m.at("files"), "patch-not-packed", "files leaves out %s, so the packed plugin fails to install", name).Fix("add %q to files", name)
		}
		l.patch(from.label(name), data, rows)
	}
	return nil
}

func isHarnessPackage(name string) bool {
	return name == "@deepseek-ai/dsh" || strings.HasPrefix(name, "@deepseek-ai/dsh-")
}

func (l *linter) dependencies(m *manifest) {
	for section, names := range map[string]map[string]string{"dependencies": m.Dependencies, "optionalDependencies": m.OptionalDependencies} {
		for name := range names {
			// A copy of the schema or utility library holds no state, so it does no harm.
			if isHarnessPackage(name) || strings.HasPrefix(name, "@deepseek-ai/cordis") {
				l.found.Errorf(m.at(section, name), "harness-dependency", "%s installs a second copy of %s, which can make every tool fail", section, name).
					Fix("move it to peerDependencies or devDependencies; the harness's own copy is found without it")
			}
		}
	}
}

// ranges applies the harness's rule: engines.dsh decides if it is there, and prereleases count.
func (l *linter) ranges(m *manifest) {
	if l.harness == nil || l.harness.version == nil {
		return
	}
	section, ranges := "peerDependencies", maps.Clone(m.PeerDependencies)
	maps.DeleteFunc(ranges, func(name, wanted string) bool {
		return !isHarnessPackage(name) || strings.HasPrefix(wanted, "workspace:")
	})
	if wanted, ok := m.Engines["dsh"]; ok {
		section, ranges = "engines", map[string]string{"dsh": wanted}
	}
	for name, wanted := range ranges {
		constraint, err := semver.NewConstraint(wanted)
		if err == nil {
			constraint.IncludePrerelease = true
		}
		if err != nil || !constraint.Check(l.harness.version) {
			l.found.Errorf(m.at(section, name), "peer-range", "the range %q excludes the installed harness, %s", wanted, l.harness.version).
				Fix("a prerelease sorts before its release; write >=%s, or drop the range", l.harness.version)
		}
	}
}

// at returns the place of a nested key, or of the nearest key above it that is there.
func (m *manifest) at(keys ...string) diag.Pos {
	offset := 0
	for _, key := range keys {
		for from := offset; ; {
			found := bytes.Index(m.text[from:], []byte(strconv.Quote(key)))
			if found < 0 {
				return m.pos(offset)
			}
			offsetOfKey := from + found
			from = offsetOfKey + len(strconv.Quote(key))
			if bytes.HasPrefix(bytes.TrimSpace(m.text[from:]), []byte(":")) {
				offset = offsetOfKey
				break
			}
		}
	}
	return m.pos(offset)
}

func (m *manifest) pos(offset int) diag.Pos {
	before := m.text[:max(0, offset)]
	start := bytes.LastIndexByte(before, '\n') + 1
	line, _, _ := bytes.Cut(m.text[start:], []byte("\n"))
	return diag.Pos{
		File: m.file, Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(before[start:]) + 1,
		Source: strings.TrimSuffix(string(line), "\r"),
	}
}
