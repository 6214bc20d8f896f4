package testscripts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// Each benchmark sets its own number of rounds, so they are run with -benchtime 1x.

// compare measures two things in turn, swapping which goes first, and reports their medians and the ratio of those.
func compare(b *testing.B, rounds int, ours, theirs func() float64) {
	var samples [2][]float64
	for round := range rounds + rounds/10 {
		for _, side := range [][]int{{0, 1}, {1, 0}}[round%2] {
			samples[side] = append(samples[side], []func() float64{ours, theirs}[side]())
		}
	}
	a, z := median(samples[0][rounds/10:]), median(samples[1][rounds/10:])
	report(b, map[string]float64{"ours-ms": a, "theirs-ms": z, "ratio": a / z})
}

func report(b *testing.B, metrics map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func timed(action func()) float64 {
	start := time.Now()
	action()
	return float64(time.Since(start)) / float64(time.Millisecond)
}

// timedBash runs the bash tool as the agent loop does, and times it inside the harness.
const timedBash = `
	const agent = ctx.get("agents").get(args[0]), start = performance.now()
	const call = { callId: "bench", name: "bash", arguments: { command: args[1], description: "Bench" }, agent, signal: new AbortController().signal }
	const result = await ctx.get("agents").withInitiator(agent, () => ctx.get("tools").execute(call))
	if (result.value?.exitCode !== 0) throw new Error(JSON.stringify(result.content))
	const elapsed = performance.now() - start`

// BenchmarkBashCall times a call in two ways: as the model sees it, and the tool's execution alone.
func BenchmarkBashCall(b *testing.B) {
	type subject struct {
		*dshtest.Harness
		open    func() *dshtest.Session
		command string
	}
	plain := func(h *dshtest.Harness) subject {
		return subject{h, func() *dshtest.Session { return h.NewSession() }, `[ -z "$FROM_ENVRC" ]`}
	}
	// From the model's making the call to its getting the next request.
	step := func(of subject) func() float64 {
		var s *dshtest.Session
		turns := 0
		return func() float64 {
			// A step slows as its session grows.
			if turns++; turns%20 == 1 {
				s = of.open()
			}
			var asked []time.Time
			call := dshtest.Step{Tool: "bash", Args: dshtest.Map{"command": of.command, "description": "Bench"}}
			call.Before = func() { asked = append(asked, time.Now()) }
			expect.Equal(b, s.Run(call, call)[0], "(no output)")
			return float64(asked[1].Sub(asked[0])) / float64(time.Millisecond)
		}
	}
	execution := func(of subject) func() float64 {
		s := of.open()
		return func() float64 { return of.Eval(timedBash+"; return elapsed", s.ID, of.command).(float64) }
	}
	for _, pair := range []struct {
		name string
		ours func(*testing.B) subject
	}{
		{"active", func(b *testing.B) subject {
			h := withBoth(b)
			return subject{h.Harness, h.open, `[ -n "$FROM_ENVRC" ]`}
		}},
		{"idle", func(b *testing.B) subject { return plain(withBoth(b).Harness) }},
		{"control", func(b *testing.B) subject { return plain(dshtest.New(b)) }}, // how much two bare harnesses differ by chance
	} {
		// A harness slows as its heap grows, so both of a pair are new.
		b.Run(pair.name+"-step", func(b *testing.B) { compare(b, 300, step(pair.ours(b)), step(plain(dshtest.New(b)))) })
		b.Run(pair.name+"-execution", func(b *testing.B) { compare(b, 500, execution(pair.ours(b)), execution(plain(dshtest.New(b)))) })
	}
}

func BenchmarkBoot(b *testing.B) {
	boot := func(h *dshtest.Harness) func() float64 {
		return func() float64 {
			defer h.Stop()
			return timed(h.Start)
		}
	}
	compare(b, 60, boot(withBoth(b).Harness), boot(dshtest.New(b)))
}

// ask makes one of a plugin's seams ask Go, as its wrapper would.
const ask = `
	const agent = ctx.get("agents").get(args[0]), directory = agent.session.header.cwd
	const seam = (id, name) => globalThis[Symbol.for("dshgen.plugins")].get(id).seams.find((seam) => seam.name === name)
	const asks = {
		direnv: async () => (await seam("direnv", "shellEnv").ask({ directory, session: agent }, { agent })).set.FROM_ENVRC.length,
		"workspace-write-extra": () => seam("workspace-write-extra", "promptContext").askSync({ session: agent }).text.length,
	}`

func BenchmarkCachedLookup(b *testing.B) {
	h := withBoth(b)
	s := h.open()
	lookup := func() float64 {
		return h.Eval(ask+"; const start = performance.now(); await asks.direnv(); return performance.now() - start", s.ID).(float64)
	}
	compare(b, 300, lookup, func() float64 {
		export := exec.Command("direnv", "export", "json")
		export.Dir, export.Env = s.Workspace, h.Environ()
		return timed(func() { expect.OK(b, export.Run()) })
	})
}

func BenchmarkStallDuringASlowEnvrc(b *testing.B) {
	h := withBoth(b)
	s := h.open()
	h.probe(s)
	h.project("ws", "sleep 5; export SLOW=1\n")
	const monitored = `const delay = process.getBuiltinModule("perf_hooks").monitorEventLoopDelay({ resolution: 1 }); delay.enable();` +
		timedBash + `; delay.disable(); return [delay.max / 1e6, elapsed]`
	measured := h.Eval(monitored, s.ID, `[ -n "$SLOW" ]`).([]any)
	report(b, map[string]float64{"longest-stall-ms": measured[0].(float64), "call-ms": measured[1].(float64)})
}

func residentMB(pid int) float64 {
	var size, pages float64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return pages * float64(os.Getpagesize()) / 1e6
}

// BenchmarkMemory adds the sidecar's resident memory to what the harness's process gains when the plugin is switched on.
func BenchmarkMemory(b *testing.B) {
	const collect = `
		process.getBuiltinModule("v8").setFlagsFromString("--expose-gc")
		const gc = process.getBuiltinModule("vm").runInNewContext("gc")
		for (let i = 0; i < 3; i++) { gc({ type: "major", flavor: "last-resort" }); await new Promise((resolve) => setTimeout(resolve, 500)) }`
	for _, id := range []string{direnvID, extraID} {
		b.Run(id, func(b *testing.B) {
			h := withBoth(b)
			s := h.open()
			h.probe(s)
			h.Stop()
			h.Override(id, dshtest.Map{"disabled": true})
			s.Resume()
			metrics, made := map[string]float64{}, 0
			h.Eval(collect)
			without := residentMB(h.Pid())
			config := map[string]dshtest.Map{direnvID: {}, extraID: {"extraWritableDirs": []string{h.extra}}}[id]
			h.Override(id, dshtest.Map{"disabled": false, "config": config})
			for _, calls := range []int{1000, 10_000, 100_000} {
				h.Eval(ask+"; for (let i = 0; i < args[2]; i++) await asks[args[1]]();"+collect, s.ID, id, calls-made)
				made = calls
				metrics[fmt.Sprintf("MB-after-%d", calls)] = residentMB(h.Pid()) - without + residentMB(h.sidecar(id))
				metrics[fmt.Sprintf("harness-heap-MB-after-%d", calls)] = h.Eval("return process.memoryUsage().heapUsed / 1e6").(float64)
			}
			metrics["MB-of-sidecar"] = residentMB(h.sidecar(id))
			report(b, metrics)
		})
	}
}

func BenchmarkRecovery(b *testing.B) {
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "frozen": syscall.SIGSTOP} {
		b.Run(name, func(b *testing.B) {
			h := withBoth(b)
			s := h.open()
			h.recovers(s)
			expect.OK(b, syscall.Kill(h.sidecar(direnvID), signal))
			noticed := timed(func() { expect.Eventually(b, "it is noticed", func() bool { return len(h.Warnings()) > 0 }) })
			report(b, map[string]float64{"noticed-ms": noticed, "then-back-ms": timed(func() { h.recovers(s) })})
		})
	}
}

func BenchmarkGenerate(b *testing.B) {
	yardstick := expect.Program(b, "oapi-codegen")
	for _, count := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			spec := "version: 1\npackage: {name: dsh-bench, version: 1.0.0}\nid: bench\ntools:\n"
			api := "openapi: 3.0.0\ninfo: {title: Bench, version: 1.0.0}\npaths:\n"
			for i := range count {
				spec += fmt.Sprintf("  tool_%d:\n    doc: Tool number %[1]d.\n    params:\n", i)
				api += fmt.Sprintf("  /tool_%d:\n    get:\n      operationId: tool_%[1]d\n      summary: Tool number %[1]d.\n      responses: {200: {description: OK}}\n      parameters:\n", i)
				for _, kind := range strings.Fields("string integer number boolean") {
					spec += fmt.Sprintf("      a_%s: {type: %[1]s, doc: A parameter.}\n", kind)
					api += fmt.Sprintf("        - {name: a_%s, in: query, description: A parameter., schema: {type: %[1]s}}\n", kind)
				}
			}
			// Each run starts in a new folder, so that every file is really written.
			fresh := func(command ...string) func() float64 {
				return func() float64 {
					dir := b.TempDir()
					for name, text := range map[string]string{"dshgen.yaml": spec, "api.yaml": api, "go.mod": "module example.com/bench\n\ngo 1.26\n"} {
						expect.OK(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
					}
					return timed(func() { run(b, dir, command[0], command[1:]...) })
				}
			}
			compare(b, max(10, 600/count), fresh(dshgen(), "generate"), fresh(yardstick, "-generate", "types,std-http", "-package", "api", "-o", "api.go", "api.yaml"))
		})
	}
}
