package testscripts

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const (
	dirsInput    = "#dshgen-workspace-write-extra-extraWritableDirs"
	timeoutInput = "#dshgen-direnv-probeTimeoutMs"
	entries      = `[...document.querySelectorAll(".dshgen-field li code")].map((code) => code.innerText).join(" ")`
	alerts       = `[...document.querySelectorAll(".dshgen-settings [role=alert]")].map((alert) => alert.innerText).join("|")`
)

func valueOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.value", selector)
}

func isOn(option string) string {
	return fmt.Sprintf("document.getElementById('dshgen-direnv-%s').ariaChecked", option)
}

func removeButton(entry string) string { return fmt.Sprintf(`[aria-label="Remove %s"]`, entry) }

// inForce waits until the plugin itself has a value for an option.
func (p page) inForce(id, option, want string) {
	p.t.Helper()
	expect.Eventually(p.t, fmt.Sprintf("%s is %s", option, want), func() bool {
		return p.h.Eval(`return [globalThis[Symbol.for("dshgen.plugins")].get(args[0]).config.value[args[1]]].flat().join(" ")`, id, option) == want
	})
}

// lists waits until the card shows these directories, and they are in force.
func (p page) lists(want string) {
	p.t.Helper()
	p.inForce(extraID, "extraWritableDirs", want)
	p.settles(entries, want)
}

func (p page) alertSays(text string) {
	p.t.Helper()
	p.settles(fmt.Sprintf("%s.includes(%q)", alerts, text), "true")
}

// withOpenCards opens both plugins' cards. The folders ~/a to ~/f exist.
func (b both) withOpenCards(t *testing.T) page {
	for _, name := range "abcdef" {
		b.Mkdir("home/" + string(name))
	}
	b.Configure(extraID, dshtest.Map{})
	p := b.inBrowser(t)
	p.openCard(direnvID)
	p.toggleCard(extraID)
	return p
}

func TestTheCardKeepsEveryEditAndMakesNoOther(t *testing.T) {
	t.Parallel()
	onEachRelease(t, func(t *testing.T, b both, _ bool) {
		p := b.withOpenCards(t)

		// A double click acts once.
		p.retype(dirsInput, "~/a"+kb.Enter+"~/b"+kb.Enter+"~/c"+kb.Enter+"~/d")
		p.lists("~/a ~/b ~/c")
		p.doubleClick(".dshgen-field button", "Add", func() { p.lists("~/a ~/b ~/c ~/d") })
		p.doubleClick(removeButton("~/b"), "", func() { p.lists("~/a ~/c ~/d") })
		p.doubleTap(removeButton("~/a"), func() { p.lists("~/c ~/d") })

		// Reset can be undone.
		p.doubleClick(`[aria-label="Reset Extra writable dirs"]`, "", func() { p.shows("Undo") })
		p.lists("")
		p.click(".dshgen-field button", "Undo")
		p.lists("~/c ~/d")

		// Another tab's edit arrives just ahead of this one's.
		b.Eval(`const settings = ctx.get("settings")[Symbol.for("cordis.original")]
			settings.mutate = async (...theirs) => {
				delete settings.mutate
				await settings.update(args[0], { extraWritableDirs: ["~/c", "~/d", "~/a"] })
				return settings.mutate(...theirs)
			}`, extraID)
		p.click(removeButton("~/c"), "")
		p.lists("~/d ~/a")

		// Edits come faster than they are saved.
		p.setNetwork(false, 400*time.Millisecond)
		p.retype(dirsInput, "~/e"+kb.Enter+"~/f"+kb.Enter)
		p.click(removeButton("~/a"), "")
		p.click(removeButton("~/e"), "")
		p.press("~/a" + kb.Enter)
		p.retype(timeoutInput, "1234")
		p.click("#dshgen-direnv-cache", "")
		p.lists("~/d ~/f ~/a")
		p.inForce(direnvID, "probeTimeoutMs", "1234")
		p.inForce(direnvID, "cache", "false")
		p.settles("document.querySelector('.dshgen-field[aria-busy=true]')", "null")
		expect.Equal(t, p.eval(alerts), "")
		p.screenshot("cards-open-" + t.Name())

		// Each entry that could not be saved comes back.
		p.setNetwork(true, 0)
		p.retype(dirsInput, "~/b"+kb.Enter)
		p.settles(alerts, "Not saved, because the harness cannot be reached.")
		p.settles(valueOf(dirsInput), "~/b")
		p.lists("~/d ~/f ~/a")
		p.screenshot("offline-" + t.Name())
		p.setNetwork(false, 0)
		p.press(kb.Enter)
		p.lists("~/d ~/f ~/a ~/b")
		p.settles(alerts, "")

		// Escape closes the dialog. A good value is saved, and a bad one is there on coming back.
		reopen := func() {
			p.settles("document.querySelector('.dshgen-settings')", "null")
			p.click("button", "Settings")
			p.click("button", "Plugins")
		}
		p.retype(timeoutInput, "-5"+kb.Escape)
		reopen()
		p.settles(valueOf(timeoutInput), "-5")
		p.settles(alerts, "Enter 1 or more.")
		p.retype(timeoutInput, "777"+kb.Escape)
		p.inForce(direnvID, "probeTimeoutMs", "777")
	})
}

func TestTheCardShowsWhatIsInForceAndWhy(t *testing.T) {
	t.Parallel()
	onEachRelease(t, func(t *testing.T, b both, later bool) {
		p := b.withOpenCards(t)
		slips := []struct{ yaml, on, alert string }{
			{"direnv:\n  enabled:\n", "true", "left empty, so its default applies"},
			{"direnv:\n  enabled: no\n", "true", `enabled: expected a boolean, found "no". That value is ignored.`},
			{"direnv:\n  enbled: false\n", "true", "enbled: is not one of"},
			// Only settings.yaml can have these.
			{"direnv:\n  evaluate: host\n", "true", "evaluate: is not one of the live settings"},
			{"direnv:\n  enabled: true\n  cache: [\n", "false", "The earlier settings stay in force."},
		}
		if later {
			slips = slips[:3]
		}
		for _, slip := range slips {
			b.WriteSettings("direnv:\n  enabled: false\n")
			p.settles(isOn("enabled")+" + "+alerts, "false")
			b.WriteSettings(slip.yaml)
			p.alertSays(slip.alert)
			expect.Equal(t, p.eval(isOn("enabled")), slip.on)
			p.inForce(direnvID, "enabled", slip.on)
		}
		if !later {
			p.click("#dshgen-direnv-cache", "")
			p.alertSays("Not saved, because the harness could not update settings.yaml.")
			p.settles(isOn("cache"), "true")
		}

		// Nothing that was written is lost to an edit.
		for written, want := range map[string]string{"~/a": "~/a ~/b", "[~/c, 7]": "~/c 7 ~/b"} {
			b.WriteSettings(extraID + ":\n  extraWritableDirs: " + written + "\n")
			p.settles(entries+" + ' ~/b'", want)
			p.alertSays("Not in force.")
			p.retype(dirsInput, "~/b"+kb.Enter)
			p.inForce(extraID, "extraWritableDirs", strings.Replace(want, " 7", "", 1))
			p.settles(entries, want)
		}

		// A problem follows the disk, on the card and in the warnings.
		expect.OK(t, os.Remove(b.Home+"/b"))
		p.alertSays("does not exist")
		p.shows(`"~/b" is ignored`)
		b.Mkdir("home/b")
		p.stopsShowing("does not exist")

		p.retype(dirsInput, "~/a-folder-with/a-name-that-is-far-too-long/for-the-screen-of-any-phone"+kb.Enter)
		p.alertSays("does not exist")
		p.do(chromedp.EmulateViewport(390, 800))
		p.settles(`[...document.querySelectorAll(".dshgen-settings *")].filter((part) => {
			const inner = part.getBoundingClientRect(), card = part.closest(".dshgen-settings").getBoundingClientRect()
			return inner.width > 0 && (inner.left < card.left || inner.right > Math.min(card.right, innerWidth) + 0.5)
		}).map((part) => part.outerHTML.slice(0, 60))`, "")
		p.click(removeButton("~/b"), "")
		p.screenshot("narrow-" + t.Name())
	})
}

func TestTheCardHasAnEditorForEachKindOfField(t *testing.T) {
	t.Parallel()
	b := withBoth(t, "everyseam")
	p := b.inBrowser(t)
	saved := func(want string) {
		t.Helper()
		expect.Eventually(t, "settings.yaml holds "+want, func() bool {
			text, _ := os.ReadFile(b.Home + "/.dsh/settings.yaml")
			return strings.Contains(string(text), want)
		})
	}
	retype := func(field, text string) { p.retype("#dshgen-everyseam-"+field, text+kb.Enter) }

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
	p.settles(valueOf("#dshgen-everyseam-limit"), "3")
	config, _ := b.NewSession().Command("/config")
	expect.Equal(t, config, `{"motto":"a: b # c","level":"high","limit":3,"labels":{"k":"v"}}`)

	p.toggleCard("everyseam")
	p.toggleCard(direnvID)
	p.press(kb.Tab + " ")
	saved("enabled: false")
	expect.Lacks(t, p.eval("document.querySelector('[data-plugin=direnv]').innerText"), "Executable", "Evaluate\n", "Restrict")

	// A slip in the file shows on the card, and an edit there mends it.
	b.WriteSettings("direnv:\n  enabled:false\n")
	p.shows("with a space after each colon")
	p.screenshot("garbled-settings")
	p.click("#dshgen-direnv-cache", "")
	saved("cache: false")
	p.settles(alerts, "")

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
