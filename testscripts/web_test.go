package testscripts

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const picker = `[aria-label^="Access mode"]`

// inBrowser opens the web UI on a new workspace.
func (b both) inBrowser(t *testing.T) page {
	b.Profile = "web"
	b.Eval("await ctx.get('workspaceRegistry').create(args[0])", b.Mkdir("shop"))
	p := openPage(t, b.Harness)
	p.click("button", "Continue")
	p.find(picker, "") // until then, a click on the composer asks for a workspace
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

func escalated(command string) dshtest.Step {
	step := bash(command)
	step.Args["sandbox_permissions"], step.Args["justification"] = "danger-full-access", "To see the stock card."
	return step
}

func (p page) openCard(id string) {
	p.t.Helper()
	p.click("button", "Settings")
	p.click("button", "Plugins")
	p.toggleCard(id)
}

// toggleCard does nothing on a later release, where the fields have a page of their own.
func (p page) toggleCard(id string) {
	p.t.Helper()
	card := fmt.Sprintf("document.querySelector('[data-plugin=%s]')", id)
	p.settles(card+" !== null", "true")
	if p.eval(card+".tagName") == "LI" {
		p.click("[data-plugin="+id+"] > button", "")
	}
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
	t.Parallel()
	b := withBoth(t)
	b.Configure(extraID, dshtest.Map{})
	notes := b.Mkdir("home/notes")
	rc := b.WriteFile("shop/.envrc", "# Tools and settings for the shop\nPATH_add node_modules/.bin\ndotenv_if_exists\n\nif has pg_config; then\n"+
		"  export PGHOST=localhost  # <b>not</b> production\nfi\nexport SHOP_ENV=development\n")
	p := b.inBrowser(t)

	// Every label in the picker starts at the same place.
	p.click(picker, "")
	p.settles(`new Set([...document.querySelectorAll("[role=menuitem] > span")].filter((label) => label.innerText).map((label) => label.getBoundingClientRect().x)).size`, "1")
	p.screenshot("picker")
	p.press(kb.Escape)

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
	p.stopsShowing("~/.dsh")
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
	results = p.play(escalated("true"))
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
	t.Parallel()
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

func TestTheBrowserHalfNeverTakesThePageDown(t *testing.T) {
	t.Parallel()
	b := withBoth(t, "everyseam")
	b.Profile = "web"
	b.Install()
	// Each plugin meets another loss: a service, a method of the slot registry, and something that its card needs to draw.
	for id, loss := range map[string][2]string{
		extraID: {"settingsScope:", "goneService:"}, direnvID: {"slots.register(", "slots.gone("}, "everyseam": {"scope.getSnapshot()", "scope.gone()"},
	} {
		rewrite(t, b.Home+"/.dsh/profiles/web/node_modules/dsh-"+id+"/client.js", loss[0], loss[1])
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
