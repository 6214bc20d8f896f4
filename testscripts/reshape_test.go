package testscripts

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

// edit replaces a piece of text in the harness's files that match a pattern, below its @deepseek-ai folder.
type edit struct{ files, old, replacement string }

// useChangedCopy makes the harness an edited copy of itself.
func (b both) useChangedCopy(edits ...edit) {
	b.t.Helper()
	b.Dsh = changedCopy(b.t, b.Dsh, b.Dir, edits)
}

// changedCopy copies the harness at dsh into a folder, edits it, and returns the copy's executable.
func changedCopy(t testing.TB, dsh, dir string, edits []edit) string {
	t.Helper()
	entry, err := filepath.EvalSymlinks(dsh)
	expect.OK(t, err, os.Mkdir(dir+"/copy", 0o777))
	modules, below, _ := strings.Cut(entry, "/node_modules/")
	if _, err := output(".", "cp", "-al", modules+"/node_modules", dir+"/copy"); err != nil {
		run(t, ".", "cp", "-a", "--remove-destination", modules+"/node_modules", dir+"/copy")
	}
	for _, e := range edits {
		rewrite(t, filepath.Join(dir, "copy/node_modules/@deepseek-ai", e.files), e.old, e.replacement)
	}
	return filepath.Join(dir, "copy/node_modules", below)
}

// rewrite replaces a piece of text in the files that match a pattern. At least one must hold it.
func rewrite(t testing.TB, pattern, old, replacement string) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	expect.OK(t, err)
	found := false
	for _, file := range files {
		if source := readFile(t, file); strings.Contains(source, old) {
			found = true
			// Removed first, since it may be a hard link to the original.
			expect.OK(t, os.Remove(file), os.WriteFile(file, []byte(strings.ReplaceAll(source, old, replacement)), 0o666))
		}
	}
	if !found {
		t.Fatalf("no %s holds %q", pattern, old)
	}
}

const (
	settingsScript     = "dsh-client-ui-settings/lib/client.js"
	pluginsTabScript   = "dsh-client-ui-settings-plugins/lib/client.js"
	conversationScript = "dsh-client-ui-conversation/lib/client.js"
	stockScripts       = "dsh-client-*/lib/client.js"
)

// laterEdits are the changes of later releases that cannot be made to a live service.
func laterEdits(laterPage string) []edit {
	const start = "window.__ModuleLoader__.load({"
	return []edit{
		// The launcher adds no watcher, and one that is turned on waits 2 s for more writes.
		{"dsh/lib/profile-boot-*.js", `ctx.get("loader") !== void 0) try {`, `ctx.get("hmr") !== void 0) try {`},
		{"cordis-plugin-hmr/lib/index.js", "...this.config,", "awaitWriteFinish: true, ...this.config,"},
		{
			"dsh-system-prompt/lib/index.js", "Current runtime context. This snapshot supersedes earlier runtime-context snapshots.\\n\\n${body}",
			"<system-reminder>\\nThe following information describes your current session.\\n\\n${body}\\n</system-reminder>",
		},

		{stockScripts, "settingsScope", "stockScope"},
		{settingsScript, start, laterPage + start},
		{settingsScript, "new SettingsScopeBinder(ctx, {", `
			const scopeFor = (namespace) => new SettingsScopeController(connection.api, { namespace }, mirror, "host", schema);
			ctx.provide("configForms", laterPage.configForms(ctx, mirror, scopeFor));
			new SettingsScopeBinder(ctx, {`},

		// Each package gets a section under its name.
		{pluginsTabScript, `react.Fragment, { children: renderSlot("settings.plugin.item", {}, { entryKey: ns }) }`,
			`"section", { children: [react.createElement("h3", null, ns), renderSlot("settings.plugin.item", { view: "page" }, { entryKey: ns })] }`},
		{pluginsTabScript, "served.has(entry.options.key)", `entry.options.key.startsWith("dsh-")`},
		{pluginsTabScript, "settings.plugin.item", "plugins.bundle.config"},

		{conversationScript, start, laterPage + start},
		{conversationScript, "interactions: pending,", "pendingInteraction: laterPage.Interaction.of(pending[0]),"},
		{stockScripts, "({ interactions }) {", "(props) {"},
		{stockScripts, "return interactions.find(", "return laterPage.Interaction.requestsOf(props.pendingInteraction).find("},
	}
}

// laterCopy is shared by all tests, so that Node compiles it once.
var laterCopy struct {
	once sync.Once
	dsh  string
}

// useLaterShapes runs the hybrid harness, with its services and its page reshaped to those of later releases.
func (b both) useLaterShapes() {
	b.t.Helper()
	hybrid := expect.Program(b.t, cmp.Or(os.Getenv("DSHGEN_TEST_HYBRID"), "the hybrid harness"))
	laterCopy.once.Do(func() {
		laterCopy.dsh = changedCopy(b.t, hybrid, built, laterEdits(readFile(b.t, "testdata/later-page.js")))
	})
	reshaper, err := filepath.Abs("testdata/later-shapes.mjs")
	expect.OK(b.t, err)
	patch := b.WriteFile("later.yml", fmt.Sprintf("- insert: [{id: later-shapes, name: %q}]\n", reshaper))
	b.Dsh = b.WriteFile("later-dsh", fmt.Sprintf("#!/bin/bash\n[ \"$1\" = --profile ] && set -- --patch %q \"$@\"\nexec node --import %q %q \"$@\"\n", patch, reshaper, laterCopy.dsh))
	expect.OK(b.t, os.Chmod(b.Dsh, 0o755))
}

// onEachRelease runs a test on rc.8, and on the later shapes.
func onEachRelease(t *testing.T, test func(t *testing.T, b both, later bool)) {
	t.Run("rc.8", func(t *testing.T) {
		t.Parallel()
		test(t, withBoth(t), false)
	})
	t.Run("later", func(t *testing.T) {
		t.Parallel()
		b := withBoth(t)
		b.useLaterShapes()
		test(t, b, true)
	})
}
