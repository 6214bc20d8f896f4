package testscripts

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

// careless is a harness with the test plugin of that name.
type careless struct {
	*dshtest.Harness
	t *testing.T
}

func withCareless(t *testing.T, config dshtest.Map) careless {
	t.Parallel()
	c := careless{withPlugins(t, "careless"), t}
	c.configure(config)
	return c
}

func (c careless) configure(config dshtest.Map) {
	config["log"] = c.Dir + "/log"
	c.Configure("careless", config)
}

func (c careless) log() string {
	text, _ := os.ReadFile(c.Dir + "/log") // absent until the plugin has started
	return string(text)
}

func (c careless) awaitLog(text string) {
	c.t.Helper()
	expect.Eventually(c.t, "the plugin logs "+text, func() bool { return strings.Contains(c.log(), text) })
}

func (c careless) awaitWarning(text string) {
	c.t.Helper()
	expect.Eventually(c.t, "the user is warned that "+text, func() bool { return strings.Contains(strings.Join(c.Warnings(), "\n"), text) })
}

func TestAPluginThatNeverStartsCostsOnlyItself(t *testing.T) {
	c := withCareless(t, dshtest.Map{"startMs": 3_600_000, "label": "added"})
	s := c.NewSession()
	for range 3 {
		expect.Equal(t, s.Bash("echo ${CARRIED-stock}"), "stock\n")
	}
	pid := sidecarOf(t, c.Harness, "careless")
	c.Stop()
	expect.Equal(t, expect.Running(pid), false)
	expect.Lines(t, c.Warnings(), "has not started after 3 s. Until it has, the harness behaves as stock.")
}

func TestASlowStartSucceedsAlsoAfterACrash(t *testing.T) {
	c := withCareless(t, dshtest.Map{"startMs": 8000, "label": "slow"})
	s := c.NewSession()
	// Its own command can wait for it, since that holds up nothing else.
	text, _ := s.Command("/careless")
	expect.Equal(t, text, "started slow")

	crashed := sidecarOf(t, c.Harness, "careless")
	expect.OK(t, syscall.Kill(crashed, syscall.SIGKILL))
	c.awaitWarning("was killed")
	restarted := sidecarOf(t, c.Harness, "careless")
	expect.Eventually(t, "it is back", func() bool { return s.Bash("echo ${CARRIED-stock}") == "yes\nslow" })
	expect.Equal(t, sidecarOf(t, c.Harness, "careless"), restarted)
	expect.Lines(t, c.Warnings(), "has not started after 3 s", "was killed by SIGKILL")
}

func TestAStuckSeamCanBeCancelled(t *testing.T) {
	c := withCareless(t, dshtest.Map{})
	s := c.NewSession()
	start := func(s *dshtest.Session, seam string, step dshtest.Step) (cancel func()) {
		ended := make(chan []string)
		go func() { ended <- s.Run(step) }()
		c.awaitLog("stuck " + seam)
		return func() {
			s.Cancel()
			expect.Lines(t, <-ended)
		}
	}

	// A load is not reported, though it has been going for longer.
	loading := dshtest.Step{Tool: "bash", Args: dshtest.Map{"command": "true", "description": "Run", "workdir": c.Mkdir("stick-shellEnv")}}
	cancelLoad := start(c.NewSession(), "shellEnv", loading)
	cancelReview := start(c.NewSession(), "postExecute", bash("true # stick-postExecute"))

	// These two are given no signal by the harness.
	start(s, "checkedTarget", dshtest.Step{Tool: "write", Args: dshtest.Map{"file_path": c.Dir + "/stick-checkedTarget", "content": ""}})()
	start(s, "beforeWrite", dshtest.Step{Tool: "write", Args: dshtest.Map{"file_path": "note", "content": "stick-beforeWrite"}})()

	// A zero reply changes nothing, in spite of its field's default. A missed deadline leaves stock behaviour.
	s.Call("write", dshtest.Map{"file_path": "file", "content": "as written"})
	expect.Contains(t, s.Call("edit", dshtest.Map{"file_path": "file", "old_string": "written", "new_string": "edited"}), "updated")
	expect.Equal(t, readFile(t, s.Workspace+"/file"), "as edited")
	c.awaitLog("past the deadline")

	c.awaitWarning("kept the harness waiting")
	cancelReview()
	cancelLoad()
	expect.Equal(t, s.Bash("echo $CARRIED"), "yes\n")
	expect.Lines(t, c.Warnings(),
		"seam postExecute has kept the harness waiting for 10 s. Cancel the turn to stop waiting.",
		"seam beforeEdit failed: it gave no reply within its deadline of 0.2 s")
}

func TestASleepingMachineKillsNothing(t *testing.T) {
	c := withCareless(t, dshtest.Map{})
	s := c.NewSession()
	pid := sidecarOf(t, c.Harness, "careless")
	result := make(chan string)
	go func() { result <- s.Call("bash", dshtest.Map{"command": "true", "description": "dawdle"}) }()
	c.awaitLog("dawdling")

	expect.OK(t, syscall.Kill(pid, syscall.SIGSTOP), syscall.Kill(c.Pid(), syscall.SIGSTOP))
	time.Sleep(5 * time.Second)
	expect.OK(t, syscall.Kill(c.Pid(), syscall.SIGCONT), syscall.Kill(pid, syscall.SIGCONT))
	expect.Equal(t, <-result, "Error: answered")
	expect.Equal(t, sidecarOf(t, c.Harness, "careless"), pid)
	expect.Lines(t, c.Warnings())
}

func (c careless) flood(s *dshtest.Session, count, size int) {
	c.Eval(`const session = ctx.get("sessions").get(args[0]), text = "x".repeat(args[2])
		for (let number = 0; number < args[1]; number++) session.append("todo/write", { todos: [], number, text })`, s.ID, count, size)
}

// events returns the numbers of the events that the plugin has handled, and the count that the user was told it has not.
func (c careless) events() (handled []int, dropped int) {
	for _, match := range regexp.MustCompile(`event (\d+)`).FindAllStringSubmatch(c.log(), -1) {
		number, _ := strconv.Atoi(match[1])
		handled = append(handled, number)
	}
	for _, match := range regexp.MustCompile(`dropped \d+ events: (\d+) todo/write`).FindAllStringSubmatch(c.Stderr(), -1) {
		count, _ := strconv.Atoi(match[1])
		dropped += count
	}
	return handled, dropped
}

func TestEveryEventIsDeliveredOrCounted(t *testing.T) {
	c := withCareless(t, dshtest.Map{"eventMs": 1})
	s := c.NewSession()
	c.flood(s, 500, 50_000)
	c.awaitWarning("has caught up")
	handled, dropped := c.events()
	expect.Equal(t, len(handled)+dropped, 500)
	expect.Equal(t, len(handled) == 16<<20/50_300 || len(handled) == 16<<20/50_300+1, true)
	expect.Equal(t, slices.IsSorted(handled), true)
	expect.Lines(t, c.Warnings(), "events behind, so new ones are dropped", "has caught up, and dropped")

	// At exit, it gets what it has time for.
	expect.OK(t, os.Remove(c.Dir+"/log"))
	c.configure(dshtest.Map{"eventMs": 200})
	c.awaitLog("open")
	c.flood(s, 100, 10)
	c.Stop()
	handled, droppedInAll := c.events()
	expect.Equal(t, len(handled) > 1, true)
	// The one that was being handled counts as dropped, and may have been finished.
	expect.OneOf(t, len(handled)+droppedInAll-dropped, 100, 101)
}

func TestAPluginsLife(t *testing.T) {
	c := withCareless(t, dshtest.Map{"label": "first"})
	data := c.Home + "/.dsh/plugin-data/careless"
	s := c.NewSession()

	// Neither the plugin's code nor a variable that no process can have gets in a command's way.
	expect.Equal(t, s.Bash("echo $CARRIED"), "yes\nfirst")
	oversized := dshtest.Map{"command": "echo $CARRIED ${#HUGE}", "description": "Run", "workdir": c.Mkdir("oversized")}
	expect.Equal(t, s.Call("bash", oversized), "yes 0\nfirst")
	expect.Equal(t, strings.Count(c.Stderr(), "the init of an imported package ran"), 1)
	count, _ := s.Command("/careless read stdin")
	expect.Equal(t, count, "0\n")

	// While the harness is blocked, it answers only the calls that need nothing of it.
	expect.Contains(t, s.Call("bash", dshtest.Map{"command": "true", "description": "call"}), data+" listSessions cannot be called from a synchronous seam")
	info, err := os.Stat(data)
	expect.OK(t, err)
	expect.Equal(t, info.Mode(), os.ModeDir|0o700)

	s.SetPreset("danger-full-access")
	s.Command("/careless set a timer")
	c.awaitLog("from nowhere")
	const outsideATool = "askApproval can be called only while one of the plugin's tools runs"
	expect.Contains(t, c.log(),
		fmt.Sprintf("from the session [{{%s}}] <nil> false <nil> [] %s", s.ID, outsideATool),
		fmt.Sprintf("from nowhere [{{%s}}] <nil> true <nil> [] %s", s.ID, outsideATool))

	c.WriteSettings("careless: {label: second}\n")
	expect.Equal(t, s.Bash("true"), "(no output)\nsecond")
	c.Stop()
	life := regexp.MustCompile(`(?m)^(open|close).*$`).FindAllString(c.log(), -1)
	expect.Equal(t, strings.Join(life, ", "), fmt.Sprintf("open first %s, close first, open second %[1]s, close second", data))
	expect.Lines(t, c.Warnings(), `"HUGE" cannot be set`, "closed first", "closed second")
}
