package testscripts

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const (
	panelButton = ".dshgen-approval button"
	panelText   = `document.querySelector(".dshgen-approval pre")?.innerText ?? ""`
)

func allow(rc string) dshtest.Step {
	return dshtest.Step{Tool: "direnv_allow", Args: dshtest.Map{"path": rc}}
}

// queue makes a tool call beside the one that is waiting, and returns once that has asked for approval too.
func (p page) queue(step dshtest.Step) {
	p.t.Helper()
	p.h.Eval(`const agent = ctx.get("agents").list().find(({ status }) => status === "running")
		const asked = new Promise((resolve) => ctx.on("session/event", (_, { type }) => type === "approval/asked" && resolve()))
		ctx.get("tools").execute({ callId: crypto.randomUUID(), name: args[0], arguments: args[1], agent, signal: new AbortController().signal })
		await asked`, step.Tool, step.Args)
}

// answered lists the outcomes of all requests so far.
func (p page) answered() string {
	p.t.Helper()
	return p.h.Eval(`return ctx.get("sessions").list().flatMap(({ log }) => log)
		.filter(({ type }) => type === "approval/decided").map(({ data }) => data.outcome).join(" ")`).(string)
}

func (p page) hasAnswered(want string) {
	p.t.Helper()
	expect.Eventually(p.t, "the answers are "+want, func() bool { return p.answered() == want })
}

func TestThePanelTakesOnlyAnAnswerThatWasMeant(t *testing.T) {
	t.Parallel()
	onEachRelease(t, func(t *testing.T, b both, _ bool) {
		long := b.WriteFile("shop/.envrc", strings.Repeat("# padding\n", 300)+"export LAST=line\n")
		second := b.WriteFile("shop/api/.envrc", "export API=1\n")
		p := b.inBrowser(t)
		results := p.play(allow(long))

		// It has the focus, and keys that were meant for the composer do nothing.
		p.find(panelButton, "Allow")
		expect.Equal(t, p.eval("document.activeElement.matches('.dshgen-approval section')"), "true")
		p.press("and then" + kb.Enter)

		// The rest of the file is there to be read, and is not in the session's log.
		expect.Lacks(t, p.eval(panelText), "LAST")
		p.click(panelButton, "Show in full")
		p.shows("301 │ export LAST=line")
		expect.Lacks(t, p.eval(panelText), "NOT shown", "cut short")
		expect.Lacks(t, b.Eval(`return JSON.stringify(ctx.get("sessions").list().map(({ log }) => log))`).(string), "LAST")

		p.setNetwork(true, 0)
		p.click(panelButton, "Allow")
		p.shows("Your answer could not be sent")
		p.screenshot("unsent-" + t.Name())
		p.setNetwork(false, 0)
		expect.Equal(t, p.answered(), "")
		time.Sleep(500 * time.Millisecond) // or the next click would be the second half of that one

		// Behind it wait another of ours, and a stock one. The second click finds each ready.
		p.queue(allow(second))
		p.queue(escalated("touch " + b.Dir + "/escaped"))
		p.doubleClick(panelButton, "Allow", func() {
			p.shows(second)
			p.find(panelButton, "Allow")
		})
		expect.Lacks(t, p.eval("document.body.innerText"), "Show in full", "could not be sent")
		p.doubleClick(panelButton, "Allow", func() { p.find("button", "Allow once") })
		p.click("button", "Reject")
		p.hasAnswered("allowed-once allowed-once rejected")
		expect.Contains(t, results()[0], "The user approved")
		expect.Equal(t, expect.Exists(b.Dir+"/escaped"), false)

		// When it first appears, a click can only have been meant for something else.
		p.eval(`new MutationObserver((_, observer) => {
			const allow = document.querySelector(".dshgen-approval button:last-child")
			if (allow) observer.disconnect(), allow.click()
		}).observe(document.body, { childList: true, subtree: true })`)
		results = p.play(allow(b.WriteFile("shop/web/.envrc", "export WEB=1\n")))
		p.click(panelButton, "Reject")
		expect.Contains(t, results()[0], "the user rejected it")
	})
}
