package direnv

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestOneEvaluationServesEveryCaller(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("p/.env", "A=1\n")
		w.write("p/sub/file", "")
		w.project("p", counting+"dotenv\n")
		var callers sync.WaitGroup
		for i := range 20 {
			callers.Go(func() { expect.Equal(t, w.resolve([]string{"p", "p/sub"}[i%2]).Set["A"], "1") })
		}
		callers.Wait()
		w.project("unrelated", "")
		w.resolve("p")
		expect.Equal(t, w.runs(), 1)
	})
}

func TestACachedLookupStartsNoProcess(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.project("loaded", "export A=1\n")
		w.project("failed", "exit 1\n")
		w.write("blocked/.envrc", "")
		w.direnv = w.write("logging-direnv", "#!/bin/sh\n"+counting+"exec "+w.direnv+" \"$@\"\n")
		expect.OK(t, os.Chmod(w.direnv, 0o755))
		for range 3 {
			for dir, want := range map[string]State{"loaded": Loaded, "failed": Failed, "blocked": Blocked, "home": None} {
				expect.Equal(t, w.resolve(dir).State, want)
			}
		}
		expect.Equal(t, w.runs(), 2)
	})
}

func TestTheSandboxIsAskedForOnlyWhenItMayMatter(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.project("clean", counting)
		w.project("troubled", counting+"exit 1\n")
		asked := 0
		resolve := func(dir, policy, sandbox string) [2]int {
			q := w.query(dir)
			q.Policy, q.Confine = policy, func(_ context.Context, argv []string) (Command, error) {
				asked++
				return Command{Argv: append([]string{"/usr/bin/env", "SANDBOX=" + sandbox}, argv...)}, nil
			}
			w.Resolve(t.Context(), q)
			return [2]int{asked, w.runs()}
		}
		w.resolve("clean")
		expect.Equal(t, resolve("clean", "one", "narrow"), [2]int{1, 2})
		expect.Equal(t, resolve("clean", "one", "narrow"), [2]int{1, 2})
		expect.Equal(t, resolve("clean", "two", "narrow"), [2]int{2, 2})
		expect.Equal(t, resolve("troubled", "one", "narrow"), [2]int{3, 3})
		expect.Equal(t, resolve("troubled", "one", "narrow"), [2]int{4, 3})
		expect.Equal(t, resolve("troubled", "one", "wide"), [2]int{5, 4})
	})
}

func TestEveryKnownInputCounts(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("a/.envrc", "export UP=far\n")
		w.write("a/b/p/conf/one", "")
		w.project("a/b/p", counting+"source_up\ndotenv_if_exists\nwatch_dir conf\nexport CONF=$(ls conf | wc -l)\n")
		w.resolve("a/b/p")
		for _, step := range []struct {
			edit        func()
			name, value string
		}{
			{func() { w.write("a/b/p/.env", "DOT=1\n") }, "DOT", "1"},
			{func() {
				info, err := os.Stat(w.root + "/a/b/p/.env")
				expect.OK(t, err, os.Chtimes(w.write("a/b/p/.env", "DOT=2\n"), info.ModTime(), info.ModTime()))
			}, "DOT", "2"},
			{func() { expect.OK(t, os.Remove(w.root+"/a/b/p/.env")) }, "DOT", ""},
			{func() { w.write("a/.envrc", "export UP=FAR\n") }, "UP", "FAR"},
			{func() { w.write("a/b/.envrc", "export UP=near\n") }, "UP", "near"},
			{func() { w.write("a/b/p/conf/two", "") }, "CONF", "2"},
			{func() { w.write("home/.config/direnv/direnvrc", "export RC=1\n") }, "RC", "1"},
			{func() { w.write("home/.config/direnv/lib/x.sh", "export LIB=1\n") }, "LIB", "1"},
		} {
			before := w.runs()
			step.edit()
			expect.Equal(t, w.Peek(w.query("a/b/p")).State, Pending)
			expect.Equal(t, w.resolve("a/b/p").Set[step.name], step.value)
			expect.Equal(t, w.resolve("a/b/p").Set[step.name], step.value)
			expect.Equal(t, w.runs(), before+1)
		}
	})
}

func TestContentDecidesWhileTheStampsAreTooYoung(t *testing.T) {
	file := t.TempDir() + "/file"
	expect.OK(t, os.WriteFile(file, []byte("one"), 0o666))
	in := inputs{}
	in.add(file)
	expect.Equal(t, in.changed(), "")

	// A coarse clock would give the second write the stamps of the first.
	expect.OK(t, os.WriteFile(file, []byte("two"), 0o666))
	sameStamps := statInput(file)
	sameStamps.digest = in[file].digest
	expect.Equal(t, inputs{file: sameStamps}.changed(), file)
}

func TestAnEditDuringTheEvaluationIsNotLost(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("p/.env", "A=old\n")
		w.project("p", "dotenv\ntouch read\nuntil [ -e go ]; do sleep 0.01; done\n")
		first := make(chan Result)
		go func() { first <- w.resolve("p") }()
		expect.Eventually(t, ".env is read", func() bool { return expect.Exists(w.root + "/p/read") })
		w.write("p/.env", "A=new\n")
		w.write("p/go", "")
		expect.Equal(t, w.resolve("p").Set["A"], "new")
		<-first
	})
}

func TestAnEnvrcThatRewritesItsInputSettles(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.project("p", counting+"date +%N > stamp\nwatch_file stamp\n")
		for range 4 {
			w.resolve("p")
		}
		expect.Equal(t, w.runs(), 2)
	})
}

func TestDirenvTomlDecidesWhatAppliesAndIsTrusted(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("trusted/.envrc", "export A=1\n")
		w.write("trusted/sub/.env", "A=2\n")
		w.write("home/exact/.envrc", "export A=3\n")
		expect.Equal(t, w.resolve("trusted/sub").State, Blocked)

		w.write("home/.config/direnv/direnv.toml", "[global]\nload_dotenv = true\n[whitelist]\nprefix = ['"+w.root+"/trusted']\nexact = ['~/exact']\n")
		expect.Equal(t, w.resolve("trusted").Set["A"]+w.resolve("trusted/sub").Set["A"]+w.resolve("home/exact").Set["A"], "123")

		w.write("home/.config/direnv/direnv.toml", "")
		expect.Equal(t, w.resolve("trusted").State, Blocked)
		w.write("home/.config/direnv/direnv.toml", "[broken")
		expect.Contains(t, w.resolve("trusted").Problem, "direnv.toml cannot be read")
	})
}
