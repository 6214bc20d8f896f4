package testscripts

import (
	"fmt"
	"os"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// layers counts the wrappers on each service, the event listeners and the presets.
const layers = `
	const counts = { listeners: Object.values(ctx.events._hooks).flat().length, presets: ctx.get("permissionPresets").names.length }
	for (const name of ["fs", "sandbox", "shell", "subprocess", "settings", "tools", "commands"]) {
		const raw = ctx.get(name)[Symbol.for("cordis.original")]
		counts[name] = 0
		for (let method of Object.values(raw)) {
			for (; method?.[Symbol.for("dshgen.layer")]; method = method[Symbol.for("dshgen.layer")].below) counts[name]++
		}
	}
	return JSON.stringify(counts)`

func (b both) count(kind string) int {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/%s", b.Pid(), kind))
	return len(entries)
}

func (b both) footprint() string {
	return fmt.Sprintf("%d processes, %d threads, %s", len(children(b.Pid())), b.count("task"), b.Eval(layers))
}

func TestEditsOfARowApplyToTheNextCommand(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	s := b.open()
	for _, edit := range []struct {
		id     string
		config dshtest.Map
		want   string
	}{
		{extraID, dshtest.Map{"extraWritableDirs": []string{}}, "loaded denied"},
		{extraID, dshtest.Map{"extraWritableDirs": []string{b.extra}}, "loaded granted"},
		{direnvID, dshtest.Map{"enabled": false}, "stock granted"},
		{direnvID, dshtest.Map{"enabled": "no"}, "loaded granted"},
		{extraID, dshtest.Map{}, "loaded denied"},
	} {
		b.Configure(edit.id, edit.config)
		expect.Equal(t, b.probe(s), edit.want)
	}
	expect.Lines(t, b.Warnings(), `enabled: expected a boolean, found "no"`)
}

func TestReloadsLeakNothing(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	s := b.open()
	reload := func(n int) {
		b.Configure(extraID, dshtest.Map{"extraWritableDirs": []string{b.extra}, "selectByDefault": n%2 == 0})
		b.Configure(direnvID, dshtest.Map{"previewBytes": n})
		// An edit of the config is taken in place. This unloads the plugins.
		if n%3 == 1 {
			for _, disabled := range []bool{true, false} {
				b.Override(extraID, dshtest.Map{"disabled": disabled})
				b.Override(direnvID, dshtest.Map{"disabled": disabled})
			}
		}
	}
	reload(0)
	expect.Equal(t, b.probe(s), "loaded granted")
	before, descriptors, first := b.footprint(), b.count("fd"), b.sidecar(direnvID)
	expect.Equal(t, descriptors > 0, true)

	for n := 1; n <= 12; n++ {
		reload(n)
	}
	expect.Equal(t, b.probe(s), "loaded granted")
	expect.Equal(t, b.footprint(), before)
	expect.Equal(t, expect.Running(first), false)
	// Idle connections to the model come and go.
	expect.Eventually(t, "no more descriptors are open than before", func() bool { return b.count("fd") <= descriptors })

	b.Override(extraID, dshtest.Map{"disabled": true})
	b.Override(direnvID, dshtest.Map{"disabled": true})
	expect.Contains(t, b.footprint(), "0 processes", `"presets":3,"fs":0,"sandbox":0,"shell":0,"subprocess":0,"settings":0,"tools":0,"commands":0`)
	expect.Lines(t, b.Warnings())
}

// A stranger wraps as hand-written plugins do, and on unloading restores what it found if it is still on top.
// The two generated layers come from the two installed packages.
const everyOrder = `
	const load = async (id) => (await import(args[0] + "/dsh-" + id + "/runtime/core/wrap.js")).wrap
	const wraps = { a: await load("direnv"), b: await load("workspace-write-extra") }
	const service = ctx.get("sandbox"), raw = service[Symbol.for("cordis.original")]
	let trace
	const install = (name) => {
		if (name !== "s") {
			let dispose
			wraps[name]({ effect: (start) => { dispose = start() } }, service, "confine", (stock, ...args) => (trace.push(name), stock(...args)))
			return dispose
		}
		const found = Object.getOwnPropertyDescriptor(raw, "confine"), inner = raw.confine
		let live = true
		const mine = raw.confine = function (...args) { if (live) trace.push(name); return inner.apply(this, args) }
		return () => {
			live = false
			if (raw.confine === mine) found ? Object.defineProperty(raw, "confine", found) : delete raw.confine
		}
	}
	const orders = ["abs", "asb", "bas", "bsa", "sab", "sba"], faults = []
	for (const loading of orders) for (const unloading of orders) {
		const disposers = Object.fromEntries([...loading].map((name) => [name, install(name)]))
		let live = [...loading].reverse().join(""), strangerLeftOnTop = false
		for (const name of unloading) {
			if (name === "s") strangerLeftOnTop = live[0] === "s"
			disposers[name]()
			live = live.replace(name, "")
			trace = []
			const { argv } = service.confine(["true"], { mode: "read-only", workspaceRoot: "/" })
			if (trace.join("") !== live || argv.at(-1) !== "true") faults.push(loading + " " + unloading + ": ran " + trace)
		}
		// A stranger that unloads from under another layer cannot take itself out. No layer of ours may stay above it.
		if (strangerLeftOnTop ? Object.hasOwn(raw, "confine") : raw.confine[Symbol.for("dshgen.layer")]) faults.push(loading + " " + unloading + ": left a layer")
		delete raw.confine
	}
	return faults.join("; ")`

func TestWrappersUnloadInEveryOrder(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	s := b.open()

	// First the real plugin, under a stranger that stays.
	b.Eval(`const raw = ctx.get("sandbox")[Symbol.for("cordis.original")], inner = raw.confine
		globalThis.strangerCalls = 0
		raw.confine = function (...args) { strangerCalls++; return inner.apply(this, args) }`)
	for _, disabled := range []bool{true, false, true} {
		b.Override(extraID, dshtest.Map{"disabled": disabled})
		b.Eval("strangerCalls = 0")
		expect.Equal(t, b.probe(s), map[bool]string{true: "loaded denied", false: "loaded granted"}[disabled])
		expect.Equal(t, b.Eval("return strangerCalls > 0"), true)
	}

	b.Eval(`delete ctx.get("sandbox")[Symbol.for("cordis.original")].confine`)
	expect.Equal(t, b.Eval(everyOrder, b.Home+"/.dsh/profiles/headless/node_modules"), "")
}
