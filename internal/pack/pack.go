// Package pack makes a plugin's npm tarball, for dshgen build and for the test kit.
// To the plugin's generated files it adds what is the same for every plugin, and the compiled programs.
package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The names that the generator and the packer agree on.
const (
	// Dir is the folder of a plugin that holds its generated package, and the top folder of the tarball.
	Dir = "package"
	// RuntimeDir is where, in the package, the JavaScript runtime goes.
	RuntimeDir = "runtime"
	// Helper is the name of the program that applies a command's environment. No row id can equal it.
	Helper = "exec_helper"

	Manifest = "package.json"
	Patch    = "cordis.patch.yml"
	Readme   = "README.md"
	Entry    = "index.js"
	Client   = "client.js"
)

// contents maps the names of a package's files to their bytes.
type contents map[string][]byte

// Tarball packs the plugin in dir, with its programs for each os/arch target.
// The same sources and Go release give the same bytes.
func Tarball(ctx context.Context, dir string, targets []string) ([]byte, error) {
	files, err := readGenerated(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; has dshgen generate been run in %s?", err, dir)
	}
	if err := files.addRuntime(); err != nil {
		return nil, err
	}
	for _, target := range targets {
		if err := files.addPrograms(ctx, dir, target); err != nil {
			return nil, err
		}
	}
	return files.archive()
}

func readGenerated(dir string) (contents, error) {
	files := contents{}
	for _, name := range []string{Manifest, Patch, Readme, Entry, Client} {
		data, err := os.ReadFile(filepath.Join(dir, Dir, name))
		if name == Client && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		files[name] = data
	}
	return files, nil
}

// addRuntime adds the modules that the harness loads, and puts those for the browser in front of the client script.
func (files contents) addRuntime() error {
	var browser bytes.Buffer
	err := fs.WalkDir(javascript, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := fs.ReadFile(javascript, name)
		if path.Dir(name) == "browser" {
			browser.WriteString(asScript(string(source)))
		} else {
			files[path.Join(RuntimeDir, name)] = source
		}
		return err
	})
	if client, ok := files[Client]; ok {
		files[Client] = fmt.Appendf(nil, "(() => {\n%s%s})();\n", &browser, client)
	}
	return err
}

// asScript lets modules share one scope, since the web UI loads one classic script. Each import is on one line.
func asScript(module string) string {
	var script strings.Builder
	for line := range strings.Lines(module + "\n") {
		if !strings.HasPrefix(line, "import ") {
			script.WriteString(strings.TrimPrefix(line, "export "))
		}
	}
	return script.String()
}

func (files contents) archive() ([]byte, error) {
	var tarball bytes.Buffer
	zipped := gzip.NewWriter(&tarball)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{
			Name:    path.Join(Dir, name),
			Size:    int64(len(files[name])),
			Mode:    0o644,
			ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
		}
		if strings.HasPrefix(name, "bin/") {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return tarball.Bytes(), err
}
