package dshtest

import (
	"maps"
	"os"
	"path/filepath"
)

// section is one row's part of the settings, on a harness that keeps settings in rows.
type section struct {
	ID     string `json:"id"`
	Fields Map    `json:"fields"`
	Row    Map    `json:"row"` // the row's config without any settings
}

// WriteSettings replaces settings.yaml. On a running harness, it returns once the file has been read.
// From 0.1.7 there is no such file, so each section is laid over the config of its row, and text that does not parse fails the test.
func (h *Harness) WriteSettings(yaml string) {
	h.t.Helper()
	if h.Pid() != 0 && h.settingsLiveInRows() {
		h.putSettingsInRows(yaml)
		return
	}
	h.WriteFile(h.settingsFile(), yaml)
	if h.Pid() != 0 {
		h.do(nil, "awaitSettings", Map{"text": yaml})
	}
}

func (h *Harness) settingsFile() string { return filepath.Join(h.dshHome(), "settings.yaml") }

func (h *Harness) settingsLiveInRows() (inRows bool) {
	h.t.Helper()
	h.do(&inRows, "settingsLiveInRows", nil)
	return inRows
}

// keepSettings is for a harness that is about to start. What it returns is to be called once it has.
// A later harness imports the file into the profile's patch, which the kit writes anew at each change.
func (h *Harness) keepSettings() func() {
	yaml, err := os.ReadFile(h.settingsFile())
	return func() {
		h.t.Helper()
		if err == nil && h.settingsLiveInRows() {
			h.do(nil, "awaitImport", Map{"text": string(yaml)})
			h.putSettingsInRows(string(yaml))
		}
	}
}

func (h *Harness) putSettingsInRows(yaml string) {
	h.t.Helper()
	var sections []section
	h.do(&sections, "parseSettings", Map{"text": yaml})
	h.editPatch(func() { h.sections = sections })
}

// settingsRows returns the overrides that put the sections in force. An override replaces a row's whole config.
func (h *Harness) settingsRows() []Map {
	var rows []Map
	for _, section := range h.sections {
		base := section.Row
		for _, row := range h.rows {
			if config, given := row["config"].(Map); given && row["id"] == section.ID {
				base = config
			}
		}
		config := Map{}
		maps.Copy(config, base)
		maps.Copy(config, section.Fields)
		rows = append(rows, Map{"id": section.ID, "config": config})
	}
	return rows
}
