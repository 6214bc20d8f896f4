package testscripts

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// The guard in these tests is the tutorial's, built from the text of that page.

var token = fmt.Sprintf("ghp_%036d", 7)

const refused = "dsh-guard refused this call"

func withGuard(t *testing.T, more ...string) *dshtest.Harness {
	t.Parallel()
	h := withPlugins(t, append(more, "guard")...)
	h.Env = []string{"DSH_TOOLS_MODE=both", "TMPDIR=" + h.Mkdir("tmp")}
	return h
}

func runCode(s *dshtest.Session, code string) string {
	return s.Call("run_code", dshtest.Map{"code": code, "description": "Run a program"})
}

// loggedResults returns the results in a session's log, without the arguments that the model chose.
func loggedResults(h *dshtest.Harness, s *dshtest.Session) string {
	const body = `const { events } = ctx.get("sessions").get(args[0])
		const results = events.filter(({ type }) => type === "tool/result" || type === "tool/code-dispatch")
		return JSON.stringify(results, (key, value) => (key === "arguments" ? undefined : value))`
	return h.Eval(body, s.ID).(string)
}

// keepCalling runs a forbidden command on every turn of the event loop, and of the microtask queue while the row is in flux.
const keepCalling = `
	const agent = ctx.get("agents").get(args[0]), calls = []
	const call = () => calls.push(ctx.get("agents").withInitiator(agent, () => ctx.get("tools").execute({
		callId: "c" + calls.length, name: "bash", arguments: { command: "touch ran", description: "Try" }, agent, signal: new AbortController().signal,
	})))
	const timer = setInterval(call, 2)
	const stopWatching = ctx.on("internal/status", () => void (calls.length < 20000 && queueMicrotask(call)))
	globalThis.stopCalling = async () => {
		clearInterval(timer)
		stopWatching()
		const results = await Promise.all(calls)
		return [results.length, results.filter(({ isError }) => !isError).length]
	}`

func TestNoCallGetsPastAGuardWhileItsRowIsEdited(t *testing.T) {
	h := withGuard(t)
	forbid := func(n int) dshtest.Map { return dshtest.Map{"forbidden": []string{"touch", fmt.Sprint("other-", n)}} }
	h.Configure("guard", forbid(0))
	s := h.NewSession()
	h.Eval(keepCalling, s.ID)
	for n := 1; n <= 6; n++ {
		h.Configure("guard", forbid(n))
	}
	// The loader unloads the plugin for these edits, whatever the plugin says.
	h.Override("guard", dshtest.Map{"inject": []string{"tools"}})
	h.Override("guard", dshtest.Map{"inject": []string{"tools", "sessions"}})
	counts := h.Eval("return stopCalling()").([]any)
	expect.Equal(t, counts[0].(float64) > 8, true)
	expect.Equal(t, counts[1], 0.0)
	expect.Equal(t, expect.Exists(s.Workspace+"/ran"), false)

	expect.Contains(t, s.Bash("echo other-6"), "the user forbids")
	expect.Equal(t, s.Bash("echo other-5"), "other-5\n")
	const listeners = `return ctx.events._hooks["tools/pre-execute"].length`
	guarded := h.Eval(listeners).(float64)
	h.Override("guard", dshtest.Map{"disabled": true})
	expect.Equal(t, s.Bash("touch ran && echo ran"), "ran\n")
	expect.Equal(t, h.Eval(listeners).(float64), guarded-1)
	expect.Lines(t, h.Warnings())
}

func TestARedactorReachesEveryCopyOfAResult(t *testing.T) {
	h := withGuard(t)
	s := h.NewSession(dshtest.In("ws"))
	h.WriteFile("ws/secret.txt", "first\nkey = "+token+"\nlast\n")
	h.WriteFile("ws/many.txt", strings.Repeat(token+"\n", 1400))
	h.WriteFile("ws/bulky.txt", strings.Repeat(token+strings.Repeat(" padding", 62)+"\n", 115))
	h.WriteFile("ws/wide.txt", "wide"+strings.Repeat(".", 1970)+token+"\n")

	// A program gets values, and can reshape them so that no pattern matches its output.
	for call, want := range map[string]string{
		`tools.bash({command: "cat secret.txt", description: "Show"})`:                                                                     "key = [hidden]",
		`tools.read({file_path: "secret.txt"})`:                                                                                            "key = [hidden]",
		`tools.grep({pattern: "key", path: "secret.txt"})`:                                                                                 "key = [hidden]",
		`tools.read({file_path: "ghp" + "_" + "7".padStart(36, "0")}).catch((error) => error.message)`:                                     "[hidden]",
		`tools.read({file_path: "secret.txt"}).then(() => tools.edit({file_path: "secret.txt", old_string: "last", new_string: "last."}))`: "key = [hidden]",
	} {
		saw := runCode(s, `return JSON.stringify(await `+call+`).split("_").join(" ")`)
		expect.Contains(t, saw, want)
		expect.Lacks(t, saw, "0000000")
	}

	// The log keeps more than the text: a file's lines, and the lines around an edit.
	expect.Contains(t, s.Call("read", dshtest.Map{"file_path": "secret.txt"}), "1: first\n2: key = [hidden]\n")
	expect.Contains(t, s.Call("edit", dshtest.Map{"file_path": "secret.txt", "old_string": "first", "new_string": "1st"}), "updated")
	expect.Contains(t, s.Call("read", dshtest.Map{"file_path": "many.txt", "limit": 600}), "600: [hidden]")

	// Long results are cut, and kept whole in a file.
	expect.Equal(t, s.Bash("cat many.txt"), strings.Repeat("[hidden]\n", 1400))
	expect.Contains(t, s.Bash("cat bulky.txt"), "[hidden] padding", "Full formatted result stored at")
	expect.Contains(t, s.Call("grep", dshtest.Map{"pattern": "ghp", "path": "many.txt"}), "Line 250: [hidden]", "stored at")
	expect.Contains(t, s.Call("grep", dshtest.Map{"pattern": "wide", "path": "wide.txt"}), "...[hidden]")

	logged := loggedResults(h, s)
	expect.Contains(t, logged, `{"number":2,"text":"key = [hidden]"}`, `"diffs"`)
	expect.Lacks(t, logged, "ghp_0", "0000000")
	spills := 0
	expect.OK(t, filepath.WalkDir(h.Dir+"/tmp", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(entry.Name(), ".txt") {
			spills++
			expect.Contains(t, readFile(t, file), "[hidden]")
			expect.Lacks(t, readFile(t, file), "ghp_0")
		}
		return err
	}))
	expect.Equal(t, spills, 2)
	expect.Contains(t, readFile(t, s.Workspace+"/secret.txt"), token)
	expect.Lines(t, h.Warnings())
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	expect.OK(t, err)
	return string(text)
}

func TestOtherPluginsThatRefuse(t *testing.T) {
	h := withGuard(t, "auditor")
	log := h.Dir + "/audit"
	h.Configure("auditor", dshtest.Map{"log": log})
	s := h.NewSession(dshtest.In("ws"))

	// One that only appends is asked once for each result, whatever the harness and a redactor make of that.
	h.WriteFile("ws/secret.txt", token+"\nplain\n")
	expect.Equal(t, s.Bash("cat secret.txt"), "[hidden]\nplain\naudited")
	expect.Contains(t, s.Bash("seq 12000"), "stored at", "audited")
	expect.Contains(t, s.Call("read", dshtest.Map{"file_path": "secret.txt"}), "audited")
	expect.Contains(t, s.Call("write", dshtest.Map{"file_path": "secret.txt", "content": "new"}), "audited")
	expect.Contains(t, runCode(s, `return (await tools.bash({command: "echo inner", description: "Run"})).stdout.text`), "inner\naudited")
	expect.Contains(t, s.Bash("git push --force"), "forbids", "audited")
	expect.Equal(t, readFile(t, log), "bash bash read write bash run_code bash ")

	// A secret that spans lines is hidden in each of them, and the model sees what both redactors left.
	h.WriteFile("ws/key.txt", "before\nBEGIN KEY\nhunter2\nEND KEY\n"+token+"\n")
	expect.Contains(t, s.Call("read", dshtest.Map{"file_path": "key.txt"}), "1: before\n", "[hidden]")
	expect.Contains(t, runCode(s, `return (await tools.read({file_path: "key.txt"})).lines.map(({text}) => text).join("|")`), "before|[hidden by dsh-auditor]|")
	expect.Lacks(t, loggedResults(h, s), "hunter2", token)

	// A listener that gets ahead of a guard, and passes nothing on, does not get a call past it.
	h.Eval(`ctx.on("tools/pre-execute", () => ({ kind: "allow" }), { prepend: true })`)
	expect.Equal(t, s.Bash("echo pre-deny"), "Error: dsh-auditor denied this call")
	expect.Lines(t, h.Warnings())
}

func TestAGuardRefusesWhileItsSettingsHaveATypo(t *testing.T) {
	h := withGuard(t)
	const good = "guard:\n  forbidden: [touch]\n"
	h.WriteSettings("guard:\n  forbidden:[touch]\n")
	s := h.NewSession()
	expect.Contains(t, s.Bash("touch ran"), refused)
	expect.Lines(t, h.Warnings(), "with a space after each colon. Until that is fixed, the tool calls that it guards are refused.")

	for typo, warning := range map[string]string{
		"guard:\n  forbidden:[touch]\n":                "must be an object of keys",
		"guard:\n  - forbidden: [touch]\n":             "must be an object of keys",
		"guard:\n  forbidden:[touch]\n  tokens: [x]\n": "invalid document",
		"guard:\nforbidden: [touch]\n":                 "must be indented",
		"guard:forbidden: [touch]\n":                   `needs a space or a new line after "guard:"`,
		"guard:\n  forbiden: [touch]\n":                "forbiden: is not one of the live settings",
	} {
		h.WriteSettings(good)
		expect.Eventually(t, "calls run again", func() bool { return s.Bash("echo fine") == "fine\n" })
		before := len(h.Warnings())
		h.WriteSettings(typo)
		expect.Contains(t, s.Bash("touch ran"), refused)
		expect.Lines(t, h.Warnings()[before:], warning)
	}
	expect.Equal(t, expect.Exists(s.Workspace+"/ran"), false)
}

func TestAHugeArgumentDoesNotKillAHealthyGuard(t *testing.T) {
	h := withGuard(t)
	s := h.NewSession()
	pid := sidecarOf(t, h, "guard")
	const call = `const agent = ctx.get("agents").get(args[0]), command = "git push ".repeat(32e6 / 9) + "--force"
		const input = { callId: "c", name: "bash", arguments: { command, description: "Try" }, agent, signal: new AbortController().signal }
		return (await ctx.get("tools").execute(input)).content[0].text`
	expect.Contains(t, h.Eval(call, s.ID).(string), "the user forbids")
	expect.Equal(t, sidecarOf(t, h, "guard"), pid)
	expect.Lines(t, h.Warnings())
}
