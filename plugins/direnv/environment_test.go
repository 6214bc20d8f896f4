package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

func TestCommandsGetTheirDirectorysEnvironment(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, f *fixture) {
		f.Env = []string{"INHERITED=yes"}
		s := f.open("ws", counting+"export WHERE=root API_TOKEN=hunter2 EMPTY= LINES2=$'a\\nb' DSH_FAKE=1 DIRENV_FAKE=1\nunset INHERITED\n")
		f.project("ws/api", "export WHERE=api\n")
		prompt := s.Prompt()
		expect.Contains(t, prompt, "Loaded: "+s.Workspace+"/.envrc", "Sets: API_TOKEN, EMPTY, LINES2, WHERE", "Unsets: INHERITED")
		expect.Lacks(t, prompt, "hunter2")

		const show = `echo "$0|$WHERE|$API_TOKEN|${EMPTY-unset}|$LINES2|${INHERITED-unset}"; env | grep -E '^(DIRENV_|DSH_(FAKE|SET|UNSET))'; true`
		const want = "bash|root|hunter2||a\nb|unset\n"
		expect.Equal(t, s.Bash(show), want)
		expect.Equal(t, bashIn(s, f.Mkdir("ws/plain/deep"), show), want)
		expect.Contains(t, jobOutput(s, inBackground(s, show)), want)
		expect.Equal(t, bashIn(s, "api", `echo "$WHERE ${API_TOKEN-none}"`), "api none\n")
		expect.Equal(t, s.Bash(`echo "$BASH_EXECUTION_STRING" # 'as' $typed`), `echo "$BASH_EXECUTION_STRING" # 'as' $typed`+"\n")
		expect.Contains(t, f.NewSession(dshtest.In("ws"), dshtest.WithTerminal()).Bash(`echo "$WHERE|${INHERITED-unset}"`), "root|unset")
		expect.Equal(t, runs(s.Workspace), 1)
		expect.Equal(t, f.NewSession().Bash(`echo "${WHERE-none}"`), "none\n")

		// It is as long as the kernel allows, and the pieces that it travels in end inside a run of wide characters.
		largest := f.project("ws/largest", "export BIG=$(printf '😀%.0s' {1..32000})$(printf %03067d 0)\n")
		expect.Equal(t, bashIn(s, largest, `printenv BIG | wc -c; printenv BIG | tr -d 0 | sed 's/😀//g'; env | grep -c ^DSH_MORE; true`), "131068\n\n0\n")

		s.SetPreset("danger-full-access")
		expect.Equal(t, s.Bash(show), want)
		expect.Lines(t, f.Warnings())
	})
}

func TestTheNextCommandSeesAChange(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, f *fixture) {
		f.WriteFile("parent/.envrc", "export UP=1\n")
		s := f.open("parent/ws", counting+"source_up\ndotenv_if_exists\n")
		see := func(want string, wantRuns int) {
			t.Helper()
			expect.Equal(t, s.Bash(`echo "$UP ${DOT-none}"`), want+"\n")
			expect.Equal(t, runs(s.Workspace), wantRuns)
		}
		see("1 none", 1)
		s.Bash("echo DOT=a > .env")
		see("1 a", 2)
		s.Bash("echo DOT=b > .env")
		see("1 b", 3)
		f.WriteFile("parent/.envrc", "export UP=2\n")
		see("2 b", 4)
		f.project("unrelated", "export X=1\n")
		see("2 b", 4)
	})
}

func TestNotices(t *testing.T) {
	expect.EachDirenv(t, func(t *testing.T, direnv string) {
		f := &fixture{dshtest.New(t, "."), t, direnv}
		f.configure(dshtest.Map{})
		rc := f.WriteFile("ws/.envrc", "export SECRET_VALUE=hunter2\n")
		s := f.NewSession(dshtest.In("ws"))
		expect.Contains(t, s.Prompt(), "Blocked: "+rc)

		blocked := s.Bash(`echo "[$SECRET_VALUE]"; exit 3`)
		lines := strings.Split(blocked, "\n")
		expect.Equal(t, lines[0]+lines[len(lines)-1], "[][exit code: 3]")
		for _, line := range lines[1 : len(lines)-1] {
			expect.Equal(t, strings.HasPrefix(line, "[dsh-direnv] "), true)
		}
		expect.Contains(t, blocked, "direnv_allow path="+rc+"\n")
		expect.Contains(t, jobOutput(s, inBackground(s, "true")), "direnv_allow path="+rc)

		f.run("ws", "allow")
		expect.Equal(t, s.Bash("echo $SECRET_VALUE"), "hunter2\n")
		f.run("ws", "deny")
		// Before 2.33, deny only takes the approval back.
		if strings.HasPrefix(f.run("ws", "version"), "2.32") {
			expect.Contains(t, s.Bash("true"), "Blocked")
		} else {
			expect.Contains(t, s.Bash("true"), "[dsh-direnv] Denied", "direnv status")
		}

		f.project("ws", "")
		expect.Equal(t, s.Bash("echo quiet"), "quiet\n")
		f.project("ws", "export HALF=1\nif then hunter2\n")
		partial := s.Bash("echo $HALF")
		expect.Contains(t, partial, "1\n[dsh-direnv] Loaded in part", "a syntax error on line 2 of .envrc")
		expect.Lacks(t, partial, "hunter2")
		status, _ := s.Command("/direnv")
		expect.Contains(t, strings.Split(status, "\n")[0], "Loaded in part: "+rc, "syntax error")
		expect.Contains(t, status, "Sets: HALF", "Evaluated in the session's sandbox")

		f.WriteSettings("direnv:\n  notifyOnBlocked: false\n")
		expect.Equal(t, s.Bash("echo $HALF"), "1\n")
		f.WriteFile(rc, "export EDITED=1\n")
		expect.Equal(t, s.Bash("echo quiet"), "quiet\n")
	})
}

func TestOptions(t *testing.T) {
	f := newFixture(t)
	s := f.open("ws", counting+"export WHERE=root\n")
	f.project("ws/api", "export WHERE=api\n")
	where := func() string { return bashIn(s, "api", `echo "${WHERE-none}"`) }
	expect.Equal(t, where(), "api\n")

	f.WriteSettings("direnv: {followWorkdir: false, cache: false, sessionContext: false}\n")
	before := runs(s.Workspace)
	expect.Equal(t, where()+where(), "root\nroot\n")
	expect.Equal(t, runs(s.Workspace), before+2)
	expect.Lacks(t, s.Prompt(), "WHERE")

	f.WriteSettings("direnv: {enabled: false, evaluate: host}\n")
	expect.Equal(t, where(), "none\n")
	expect.Contains(t, s.Call("direnv_reload", nil), "switched off")
	expect.Lines(t, f.Warnings(), "evaluate: is not one of the live settings")

	f.WriteSettings("")
	f.Configure("direnv", dshtest.Map{"executable": "no-such-direnv"})
	expect.Contains(t, where(), "none\n", `"no-such-direnv" was not found`)
}

func TestReload(t *testing.T) {
	f := newFixture(t)
	f.WriteFile("ws/unwatched", "export OLD=1\n")
	s := f.open("ws", "source ./unwatched\n")
	f.project("ws/api", "export API=1\n")
	bashIn(s, "api", "true")

	f.WriteFile("ws/unwatched", "export NEW=1\n")
	expect.Equal(t, s.Bash("echo ${OLD-}-${NEW-}"), "1-\n")
	expect.Contains(t, s.Call("direnv_reload", nil), "Added: NEW\nRemoved: OLD", "api/.envrc")
	expect.Equal(t, s.Bash("echo ${OLD-}-${NEW-}"), "-1\n")
	onlyAPI := s.Call("direnv_reload", dshtest.Map{"directory": "api"})
	expect.Contains(t, onlyAPI, "api/.envrc")
	expect.Lacks(t, onlyAPI, "NEW")
	expect.Contains(t, s.Call("direnv_reload", dshtest.Map{"directory": "nowhere"}), "is not a directory")

	f.WriteFile("ws/unwatched", "export THIRD=1\n")
	report, _ := s.Command("/direnv reload")
	expect.Contains(t, report, "Added: THIRD\nRemoved: NEW")
}

func TestASlowEnvrc(t *testing.T) {
	f := newFixture(t)
	f.configure(dshtest.Map{"probeTimeoutMs": 300})
	s := f.open("ws", "sleep 1.5\nexport SLOW=done\n")
	expect.Contains(t, s.Bash("echo ran"), "ran\n", "still running after 300 ms", "timeoutMs")
	expect.Contains(t, s.Call("direnv_reload", dshtest.Map{"timeoutMs": 60000}), "Added: SLOW")
	expect.Equal(t, s.Bash("echo $SLOW"), "done\n")

	// While one session's .envrc waits, the harness serves another, and a background job can be killed before it starts.
	f.WriteSettings("direnv: {probeTimeoutMs: 120000}\n")
	f.project("ws", "until [ -e go ]; do sleep 0.05; done\n")
	job := inBackground(s, "touch never")
	expect.Equal(t, f.NewSession().Bash("echo served"), "served\n")
	s.Call("job_kill", dshtest.Map{"job_id": job})
	f.WriteFile("ws/go", "")
	expect.Contains(t, jobOutput(s, job), "killed")
	expect.Equal(t, s.Bash("ls"), "go\n")
}

func TestStartedFromAShellWithDirenvLoaded(t *testing.T) {
	f := newFixture(t)
	f.Env = []string{"API_TOKEN=personal", "OLD_SECRET=old"}
	project := f.project("project", "export API_TOKEN=project A=1\nunset OLD_SECRET\nPATH_add bin\n")
	var loaded map[string]*string
	expect.OK(t, json.Unmarshal([]byte(f.run(project, "export", "json")), &loaded))
	f.Env = nil
	for name, value := range loaded {
		if value != nil {
			f.Env = append(f.Env, name+"="+*value)
		}
	}

	const show = `echo "${API_TOKEN-none} ${OLD_SECRET-none} ${A-none} ${DIRENV_DIFF-none} $PATH"`
	expect.Equal(t, f.NewSession(dshtest.In(project)).Bash(show), "project none 1 none "+project+"/bin:"+os.Getenv("PATH")+"\n")
	clean := "none none none none " + os.Getenv("PATH") + "\n"
	expect.Equal(t, f.open("other", "export COPY=$API_TOKEN$OLD_SECRET\n").Bash(show+"; printf %s $COPY"), clean)
	expect.Equal(t, f.NewSession().Bash(show), clean)
}

func TestWithoutAShellItWarnsAndBoots(t *testing.T) {
	f := newFixture(t)
	for _, row := range []string{"bash-sandbox", "tool-bash", "permission"} {
		f.Override(row, dshtest.Map{"disabled": true})
	}
	s := f.open("ws", "export A=1\n")
	expect.Lacks(t, s.Prompt(), "Sets: A")
	expect.Lines(t, f.Warnings(), "seam shellEnv did not attach: expected the service shell, found none")
	status, _ := s.Command("/direnv")
	expect.Contains(t, status, "Not applied", "Seams that did not attach: shellEnv")
}
