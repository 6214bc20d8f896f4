package dshtest

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
)

// Configure replaces the config of a row, as an override in the profile's cordis.patch.yml does.
func (h *Harness) Configure(id string, config Map) {
	h.t.Helper()
	h.Override(id, Map{"config": config})
}

// Override sets keys of a row, such as disabled. On a running harness, it returns once the edit is in force.
func (h *Harness) Override(id string, keys Map) {
	h.t.Helper()
	row := maps.Clone(keys)
	row["id"] = id
	h.patch(row)
}

// Insert adds a row for a JavaScript plugin, by package name or absolute path.
func (h *Harness) Insert(id, name string, config Map) {
	h.t.Helper()
	h.patch(Map{"insert": []Map{{"id": id, "name": name, "config": config}}})
}

func (h *Harness) patch(row Map) {
	h.t.Helper()
	h.editPatch(func() { h.rows = append(h.rows, row) })
}

func (h *Harness) editPatch(edit func()) {
	h.t.Helper()
	h.mu.Lock()
	edit()
	h.revision++
	running, revision, text := h.process != nil, h.revision, h.patchText()
	h.mu.Unlock()
	if running {
		h.do(nil, "patch", Map{"file": h.patchFile(), "text": text, "revision": revision})
	}
}

func (h *Harness) patchFile() string {
	return filepath.Join(h.dshHome(), "profiles", h.Profile, "cordis.patch.yml")
}

// patchText ends the patch with a disabled row, by which the driver sees which revision the harness has loaded.
func (h *Harness) patchText() string {
	marker := Map{"id": "dshtest-revision", "name": "dshtest-revision", "disabled": true, "config": Map{"revision": h.revision}}
	text, err := json.Marshal(slices.Concat(h.rows, h.settingsRows(), []Map{{"insert": []Map{marker}}}))
	if err != nil {
		h.t.Error(err)
	}
	return string(text)
}
