package sandboxplan

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dshgen/dshgen/internal/expect"
)

const seatbeltProfile = `(version 1) (allow default) (deny file-write*) (allow file-write* (subpath "/ws"))`

// stock holds the profiles that the harness builds for workspace-write.
var stock = map[Runner][]string{
	Bwrap:    strings.Fields("bwrap --ro-bind / / --dev /dev --proc /proc --die-with-parent --tmpfs /tmp --bind /ws /ws"),
	Landlock: strings.Fields("/x/landlock-run --ro / --rw /dev/null --rw /tmp --rw /ws"),
	Seatbelt: {"sandbox-exec", "-p", seatbeltProfile},
	Unknown:  strings.Fields("other --workspace /ws"),
}

func planFor(runner Runner, command ...string) Plan {
	return Parse(slices.Concat(stock[runner], []string{"--"}, command))
}

func TestWritable(t *testing.T) {
	dirs := []string{"/srv", "/tmp/x"}
	expect.Contains(t, strings.Join(planFor(Bwrap, "true").Writable(dirs), " "), "--tmpfs /tmp --bind-try /srv /srv --bind-try /tmp/x /tmp/x --bind /ws /ws -- true")
	expect.Contains(t, strings.Join(planFor(Landlock, "true").Writable(dirs), " "), "--rw /ws --rw /srv -- true")
	expect.Equal(t, strings.Join(planFor(Unknown, "true").Writable(dirs), " "), "other --workspace /ws -- true")
	expect.Equal(t, planFor(Seatbelt, "true").Writable([]string{`/a b`, `/x\")) (allow default) ;`})[2],
		seatbeltProfile+` (allow file-write* (subpath "/a b")) (allow file-write* (subpath "/x\\\")) (allow default) ;"))`)
}

func TestVisibleRevealsOnlyWhatTmpfsHides(t *testing.T) {
	argv := slices.Concat(stock[Bwrap], strings.Fields("--bind /tmp/ws /tmp/ws -- true"))
	got := strings.Join(Parse(argv).Visible([]string{"/usr/bin/x", "/tmp/home/x", "/tmp/ws/x"}), " ")
	expect.Contains(t, got, "--tmpfs /tmp --ro-bind-try /tmp/home/x /tmp/home/x --bind /ws /ws --bind")
}

func TestAPlanOnlyAdds(t *testing.T) {
	tricky := rapid.OneOf(rapid.SampledFrom([]string{"--", "--ro-bind", "/", "--ro", "--bind", "--tmpfs", "-p", seatbeltProfile}), rapid.String())
	expect.Property(t, 500, func(rt *rapid.T) {
		runner := rapid.SampledFrom([]Runner{Bwrap, Landlock, Seatbelt, Unknown}).Draw(rt, "runner")
		command := rapid.SliceOf(tricky).Draw(rt, "command")
		dirs := rapid.SliceOf(rapid.Map(tricky, func(name string) string { return "/srv/" + name })).Draw(rt, "dirs")

		plan := planFor(runner, command...)
		argv := plan.Writable(dirs)
		end := slices.Index(argv, "--")
		if plan.Runner != runner || !slices.Equal(argv[end+1:], command) {
			rt.Fatalf("%s became %s, with %q", runner, plan.Runner, argv)
		}
		// Seatbelt has one argument for the whole profile, which can only be continued.
		rest := argv[:end]
		for _, arg := range stock[runner] {
			at := slices.IndexFunc(rest, func(got string) bool { return got == arg || (arg == seatbeltProfile && strings.HasPrefix(got, arg)) })
			if at < 0 {
				rt.Fatalf("%q is lost or out of order in %q", arg, argv)
			}
			rest = rest[at+1:]
		}
		for _, dir := range dirs {
			if Parse(argv).Names(dir) != (runner != Unknown) {
				rt.Fatalf("%q is not granted as it should be in %q", dir, argv)
			}
		}
	})
}
