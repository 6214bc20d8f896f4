// Package direnvdirs says where direnv keeps its approvals and its config.
package direnvdirs

import (
	"cmp"
	"path/filepath"
)

// Data returns the folder of the allow and deny stores.
func Data(getenv func(string) string) string {
	return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), getenv("HOME")+"/.local/share"), "direnv")
}

// Config returns the folder of direnv.toml, direnvrc and lib.
func Config(getenv func(string) string) string {
	return cmp.Or(getenv("DIRENV_CONFIG"), filepath.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), getenv("HOME")+"/.config"), "direnv"))
}
