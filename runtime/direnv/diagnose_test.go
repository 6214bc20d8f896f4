package direnv

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestEveryBadLoadHasACauseAndQuotesNothing(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("bad.env", "hunter2 is not valid\n")
		w.write("lib.sh", "\n\nif then hunter2\n")
		for i, c := range []struct {
			envrc string
			state State
			cause string
		}{
			{"export A=hunter2\nif then hunter2", Partial, "a syntax error on line 2 of .envrc"},
			{"source_env ../lib.sh", Partial, "a syntax error on line 3 of lib.sh"},
			{"hunter2", Partial, "a command that was not found on line 1"},
			{"use hunter2", Partial, "a command that was not found in code that it loads"},
			{"source_env hunter2", Partial, "a file that it sources does not exist"},
			{"dotenv ../bad.env", Partial, "has a line that cannot be read"},
			{"dotenv hunter2", Partial, ".env file that it loads was not found"},
			{"env_vars_required NEEDED", Partial, "NEEDED is not set"},
			{"log_error hunter2", Partial, "reported an error"},
			{"export A=1\r\n", Partial, "CRLF"},
			{"\ufeffexport A=1", Partial, "byte order mark"},
			{"set -x; export A=hunter2; exit 5", Failed, "status 5"},
			{"strict_env; echo $hunter2", Failed, "an unset variable"},
			{"export A=1; trap true EXIT", Failed, "EXIT trap"},
			{"export A=1; exec true", Failed, "exec"},
			{"export A=$(printf %0140000d 0)", Failed, "too large"},
			{"echo hunter2 >&3", Failed, "direnv reported a failure"},
			{"echo 'hunter2 is blocked'; echo '12:30: hunter2' >&2; read line", Loaded, ""},
		} {
			dir := strconv.Itoa(i)
			w.project(dir, c.envrc)
			result := w.resolve(dir)
			if result.State != c.state || !strings.Contains(result.Problem, c.cause) || strings.Contains(result.Problem, "hunter2") {
				t.Errorf("%q: got %s, %q", c.envrc, result.State, result.Problem)
			}
		}
	})
}

func TestAFailureIsRetriedWhenAnInputChanges(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.write("p/.env", "READY=no\n")
		w.project("p", "dotenv\n[ $READY = yes ] || exit 1\n")
		expect.Equal(t, w.resolve("p").State, Failed)
		w.write("p/.env", "READY=yes\n")
		expect.Equal(t, w.resolve("p").State, Loaded)
	})
}

func TestAFIFODoesNotBlock(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		expect.OK(t, syscall.Mkfifo(w.root+"/.envrc", 0o666))
		expect.Contains(t, w.resolve(".").Problem, "not a regular file")
	})
}

func (w *world) pid(file string) int {
	text, err := os.ReadFile(w.root + "/" + file)
	expect.OK(w.t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	expect.OK(w.t, err)
	return pid
}

func TestADaemonNeitherBlocksNorDies(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		for dir, daemon := range map[string]string{"quiet": "nohup sleep 300 >/dev/null 2>&1 &", "plain": "sleep 300 &"} {
			w.project(dir, daemon+"\necho $! > pid\nexport A=1\n")
			expect.Equal(t, w.resolve(dir).State, Loaded)
			expect.Equal(t, expect.Running(w.pid(dir+"/pid")), true)
			expect.OK(t, syscall.Kill(w.pid(dir+"/pid"), syscall.SIGKILL))
		}
	})
}

func TestATimeoutKillsTheWholeGroup(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		w.project("p", "sleep 300 &\necho $! > pid\nwait\n")
		query := w.query("p")
		query.Timeout = 3 * time.Second
		expect.Contains(t, w.Resolve(t.Context(), query).Problem, "still running after 3000 ms")
		expect.Eventually(t, "its child is gone", func() bool { return !expect.Running(w.pid("p/pid")) })
	})
}
