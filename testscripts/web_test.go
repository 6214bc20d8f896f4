package testscripts

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const picker = `[aria-label^="Access mode"]`

// inBrowser opens the web UI on a new workspace. These tests are not parallel: a browser wants both cores.
func (b both) inBrowser(t *testing.T) page {
	b.Profile = "web"
	b.Eval("await ctx.get('workspaceRegistry').create(args[0])", b.Mkdir("shop"))
	p := openPage(t, b.Harness)
	p.click("button", "Continue")
	return p
}

func (p page) send(text string) {
	p.t.Helper()
	p.click("textarea", "")
	p.press(text)
	p.click(`[aria-label="Send message"]`, "")
}

// play sends the model a script, and returns a function that waits for its results.
func (p page) play(steps ...dshtest.Step) func() []string {
	p.t.Helper()
	script := p.h.Script(steps...)
	p.send(script.Prompt)
	return func() []string {
		p.t.Helper()
		expect.Eventually(p.t, "the script is played", func() bool { return len(script.Results()) == len(steps) })
		return script.Results()
	}
}

func bash(command string) dshtest.Step {
	return dshtest.Step{Tool: "bash", Args: dshtest.Map{"command": command, "description": "Run a command"}}
}

func (p page) openCard(id string) {
	p.t.Helper()
	p.click("button", "Settings")
	p.click("button", "Plugins")
	p.click("[data-plugin="+id+"] > button", "")
}

func (p page) pickerSays(label string) {
	p.t.Helper()
	expect.Eventually(p.t, "the picker says "+label, func() bool { return p.eval("document.querySelector('"+picker+"')?.innerText") == label })
}

func (p page) pick(label string) {
	p.t.Helper()
	p.click(picker, "")
	p.click("[role=menuitem], [role=menuitemradio], [role=option]", label)
	p.pickerSays(label)
}

func TestAPersonUsesBothPlugins(t *testing.T) {
	b := withBoth(t)
	b.Configure(extraID, dshtest.Map{})
	notes := b.Mkdir("home/notes")
	rc := b.WriteFile("shop/.envrc", "# Tools and settings for the shop\nPATH_add node_modules/.bin\ndotenv_if_exists\n\nif has pg_config; then\n"+
		"  export PGHOST=localhost  # <b>not</b> production\nfi\nexport SHOP_ENV=development\n")
	p := b.inBrowser(t)

	p.pick("Workspace Write Extra")
	expect.Contains(t, p.play(bash("touch ~/notes/early"))()[0], "Read-only file system")

	// From the card's header on, the keyboard is enough.
	p.openCard(extraID)
	p.press(kb.Tab + "~/notes" + kb.Enter)
	p.shows("~/notes")
	p.press("~/.dsh" + kb.Enter)
	p.shows("Ignored, because it is the harness home")
	p.eval("document.activeElement.closest('.dshgen-card').scrollIntoView({block: 'end'})")
	p.screenshot("settings-card")
	p.click(`[aria-label="Remove ~/.dsh"]`, "")
	p.press(kb.Escape)
	p.play(bash("touch ~/notes/granted"))()
	expect.Equal(t, [2]bool{expect.Exists(notes + "/early"), expect.Exists(notes + "/granted")}, [2]bool{false, true})

	results := p.play(dshtest.Step{Tool: "direnv_allow", Args: dshtest.Map{"path": rc, "reason": "The tests need the project's tools."}}, bash("echo $SHOP_ENV"))
	p.shows("direnv_allow is waiting for your approval")
	expect.Contains(t, p.eval("document.querySelector('.dshgen-approval pre').innerText"), "    5 │ if has pg_config; then\n    6 │   export PGHOST=localhost  # <b>not</b>")
	expect.Contains(t, p.eval("getComputedStyle(document.querySelector('.dshgen-approval pre')).fontFamily"), "monospace")
	p.screenshot("approval")
	p.click(".dshgen-approval button", "Allow")
	expect.Equal(t, results()[1], "development\n")

	// Other tools keep the stock card.
	escalation := bash("true")
	escalation.Args["sandbox_permissions"], escalation.Args["justification"] = "danger-full-access", "To see the stock card."
	results = p.play(escalation)
	p.shows("Allow once")
	p.click("button", "Reject")
	results()

	p.send("/direnv ")
	p.shows("Loaded: " + rc)
	p.send("/writable ~/notes")
	p.shows("Writable: " + notes)

	p.load()
	p.pickerSays("Workspace Write Extra")
}

func TestThePickerIsRightAfterARestartAndALateMount(t *testing.T) {
	b := withBoth(t)
	p := b.inBrowser(t)
	p.pick("Workspace Write Extra")
	p.play(bash("true"))()
	p.shows("1 turns")
	restart := func(disabled bool) {
		b.Eval(`for (const session of ctx.get("sessions").list()) await ctx.get("sessions").flush(session)`)
		b.Stop()
		b.Override(extraID, dshtest.Map{"disabled": disabled})
	}
	reopen := func(label string) {
		t.Helper()
		p.load()
		p.click("[role=treeitem]", "done")
		p.shows("Run a command")
		p.pickerSays(label)
	}
	restored := func() bool {
		return b.Eval(`return ctx.get("agents").list().some(({ session }) => session.events.some(({ type }) => type === "turn/end"))`) == true
	}

	restart(false)
	reopen("Workspace Write Extra")

	restart(true)
	reopen("Workspace Write")
	expect.Eventually(t, "the session is restored", restored)
	b.Override(extraID, dshtest.Map{"disabled": false})
	p.pickerSays("Workspace Write Extra")

	// A page shows the stored log first, so the plugin can also mount between that and the session's restoring.
	restart(true)
	b.Eval(`const agents = ctx.get("agents")[Symbol.for("cordis.original")], { resume } = agents
		globalThis.mayResume = Promise.withResolvers()
		agents.resume = async function (...args) { await mayResume.promise; return resume.apply(this, args) }`)
	reopen("Workspace Write")
	b.Override(extraID, dshtest.Map{"disabled": false})
	expect.Equal(t, restored(), false)
	b.Eval("mayResume.resolve()")
	p.pickerSays("Workspace Write Extra")
}

func TestTheCardHasAnEditorForEachKindOfField(t *testing.T) {
	b := withBoth(t, "everyseam")
	p := b.inBrowser(t)
	saved := func(want string) {
		t.Helper()
		expect.Eventually(t, "settings.yaml holds "+want, func() bool {
			text, _ := os.ReadFile(b.Home + "/.dsh/settings.yaml")
			return strings.Contains(string(text), want)
		})
	}
	retype := func(field, text string) {
		p.click("#dshgen-everyseam-"+field, "")
		p.eval("document.activeElement.select()")
		p.press(text + kb.Enter)
	}

	p.openCard("everyseam")
	p.shows("Text <b>stays</b> text")
	p.shows("<img src=x")
	retype("motto", "a: b # c")
	saved(`motto: "a: b # c"`)
	p.press(kb.Tab + kb.ArrowDown)
	saved("level: high")
	retype("limit", "12")
	p.shows("Enter 9 or less.")
	retype("limit", "7")
	saved("limit: 7")
	retype("labels", `{"k": "v"}`)
	saved("k: v")
	p.click(`[aria-label="Reset Limit"]`, "")
	expect.Eventually(t, "the default is back", func() bool { return p.eval("document.getElementById('dshgen-everyseam-limit').value") == "3" })
	config, _ := b.NewSession().Command("/config")
	expect.Equal(t, config, `{"motto":"a: b # c","level":"high","limit":3,"labels":{"k":"v"}}`)

	p.click("[data-plugin=everyseam] > button", "")
	p.click("[data-plugin=direnv] > button", "")
	p.press(kb.Tab + " ")
	saved("enabled: false")
	expect.Lacks(t, p.eval("document.querySelector('[data-plugin=direnv]').innerText"), "Executable", "Evaluate\n", "Restrict")

	// A slip in the file shows on the card, and an edit there mends it.
	b.WriteSettings("direnv:\n  enabled:false\n")
	p.click("[data-plugin=direnv] > button", "")
	p.click("[data-plugin=direnv] > button", "")
	p.shows("with a space after each colon")
	p.screenshot("garbled-settings")
	p.click("#dshgen-direnv-cache", "")
	saved("cache: false")
	expect.Eventually(t, "the card flags nothing", func() bool {
		return p.eval("document.querySelectorAll('[data-plugin=direnv] [role=alert]').length") == "0"
	})

	// In each theme, a closed card has the colours of the stock card beside it.
	const looks = `((card) => { const s = getComputedStyle(card); return [s.backgroundColor, s.borderColor, s.borderRadius] })`
	seen := map[string]bool{}
	for _, theme := range []string{"light", "dark"} {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		expect.OK(t, err)
		expect.Eventually(t, "the cards match in "+theme, func() bool {
			ours := p.eval(looks + "(document.querySelector('[data-plugin=workspace-write-extra]'))")
			stock := p.eval(looks + "(document.querySelector('.dshgen-card').closest('ul').querySelector('li:not(.dshgen-card)'))")
			fresh := ours == stock && !seen[ours]
			seen[ours] = seen[ours] || fresh
			return fresh
		})
		p.screenshot("cards-" + theme)
	}
}

func TestTheBrowserHalfNeverTakesThePageDown(t *testing.T) {
	b := withBoth(t, "everyseam")
	b.Profile = "web"
	b.Install()
	// Each plugin meets another loss: a service, a method of the slot registry, and something that its card needs to draw.
	for id, loss := range map[string][2]string{
		extraID: {`"settingsScope"`, `"goneService"`}, direnvID: {"slots.register(", "slots.gone("}, "everyseam": {"scope.getSnapshot()", "scope.gone()"},
	} {
		file := b.Home + "/.dsh/profiles/web/node_modules/dsh-" + id + "/client.js"
		source, err := os.ReadFile(file)
		expect.OK(t, err, os.Remove(file))
		expect.Contains(t, string(source), loss[0])
		b.WriteFile(file, strings.ReplaceAll(string(source), loss[0], loss[1]))
	}
	rc := b.WriteFile("shop/.envrc", "export A=1\n")
	p := b.inBrowser(t)

	results := p.play(dshtest.Step{Tool: "direnv_allow", Args: dshtest.Map{"path": rc}})
	p.click("button", "Allow once")
	expect.Contains(t, results()[0], "The user approved")
	p.click("button", "Settings")
	p.click("button", "Plugins")
	p.shows("Agent loop")
	expect.Equal(t, p.eval("document.querySelectorAll('.dshgen-card').length"), "0")
}
