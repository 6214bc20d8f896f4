package direnv

import (
	"maps"
	"os/exec"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

// The environment must equal the one that direnv's own hook gives a shell.
func TestSameAsTheHook(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write(".envrc", "export FROM_ABOVE=1\n")
		w.write("shared.env", "DOT=\"a b\"\r\nEXPANDED=${KEPT}x\r\n")
		w.write("home/.config/direnv/lib/tools.sh", "use_tools() { export TOOLS=$1; }\n")
		for name, envrc := range map[string]string{
			"empty":      "",
			"values":     `export A=1 EMPTY= LINES2=$'x\ny\n' UNI='é 漢' QUOTES="'\"\$" EQUALS=a=b`,
			"secrets":    "export API_TOKEN=t MY_KEY=k",
			"unset":      "unset DOOMED NEVER_SET PAGER",
			"same":       "export KEPT=1 TERM=xterm PS2=mine",
			"path":       "PATH_add bin; path_add LD_LIBRARY_PATH lib; layout node",
			"dotenv":     "dotenv ../shared.env",
			"source_up":  "source_up; export BELOW=$FROM_ABOVE",
			"library":    "use tools v2",
			"pwd":        "export HERE=$PWD",
			"large":      "export BIG=$(printf %0100000d 0)",
			"half":       "export A=1\nif then\nexport B=2",
			"failing":    "export A=1; exit 4",
			"strict":     "strict_env; export A=1; false",
			"trap":       "export A=1; trap true EXIT",
			"not export": "LOCAL=1; alias x=y; f() { :; }; export -f f",
		} {
			w.project(name, envrc)
			result := w.resolve(name)
			got := maps.Clone(w.inherited)
			maps.Copy(got, result.Set)
			for _, name := range result.Unset {
				delete(got, name)
			}

			shell := exec.Command("bash", "--norc", "-c", `eval "$("$0" hook bash)"; _direnv_hook; env -0`, w.direnv)
			shell.Dir, shell.Env = w.query(name).Dir, w.inherited.list()
			output, err := shell.Output()
			expect.OK(t, err)
			want := parseEnviron(strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"))
			maps.DeleteFunc(want, func(name, _ string) bool {
				return strings.HasPrefix(name, "DIRENV_") || name == "_" || name == "PWD" || name == "SHLVL"
			})
			if extra, lacking := want.changesTo(got); len(extra)+len(lacking) > 0 {
				t.Errorf("%s: we set %.200v and lack %v", name, extra, lacking)
			}
		}
	})
}
