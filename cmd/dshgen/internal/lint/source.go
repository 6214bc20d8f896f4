package lint

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/dshgen/dshgen/internal/yamltree"
)

// source is where a package's files come from.
type source interface {
	// read returns a file by its slash-separated name, or an error that is fs.ErrNotExist.
	read(name string) ([]byte, error)
	// label returns what a finding calls that file.
	label(name string) string
}

type folder string

func (f folder) label(name string) string { return filepath.Join(string(f), name) }

func (f folder) read(name string) ([]byte, error) {
	return yamltree.ReadFile(os.DirFS(string(f)), name)
}

// tarball is read in place, and never unpacked.
type tarball string

var errBadTarball = errors.New("it is not a readable tarball")

func (t tarball) label(name string) string { return string(t) + "/" + name }

func (t tarball) read(name string) ([]byte, error) {
	const mostUnpacked = 512 << 20
	file, err := os.Open(string(t))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errBadTarball, err)
	}
	limited := &io.LimitedReader{R: unzipped, N: mostUnpacked}
	for entries := tar.NewReader(limited); ; {
		entry, err := entries.Next()
		switch {
		case err != nil && limited.N == 0:
			return nil, fmt.Errorf("%w: it unpacks to more than the limit of 512 MiB", errBadTarball)
		case errors.Is(err, io.EOF):
			return nil, fs.ErrNotExist
		case err != nil:
			return nil, fmt.Errorf("%w: %w", errBadTarball, err)
		}
		// npm drops the top folder, whatever its name.
		if _, inner, _ := strings.Cut(path.Clean(entry.Name), "/"); inner == name && entry.Typeflag == tar.TypeReg {
			data, err := io.ReadAll(io.LimitReader(entries, yamltree.MaxBytes+1))
			if err != nil {
				return nil, fmt.Errorf("%w: %w", errBadTarball, err)
			}
			return data, nil
		}
	}
}
