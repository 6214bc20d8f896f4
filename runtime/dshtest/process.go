package dshtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// patience bounds each wait for the harness. It is long because CI machines are busy.
const patience = 3 * time.Minute

// process is a running harness, with the pipes to the driver plugin inside it.
type process struct {
	cmd     *exec.Cmd
	orders  *os.File
	exited  chan struct{}
	lastID  atomic.Int64
	waiting sync.Map // order id to chan answer
}

// answer is a line from the driver: the result of an order, or a request for approval.
type answer struct {
	ID       int64           `json:"id"`
	Result   json.RawMessage `json:"result"`
	Error    string          `json:"error"`
	Approval *Approval       `json:"approval"`
}

// Start boots the harness and waits until its plugins have loaded. It does nothing if the harness is running.
func (h *Harness) Start() {
	h.t.Helper()
	if h.Pid() != 0 {
		return
	}
	h.Install()
	h.WriteFile(h.patchFile(), h.patchText())
	afterBoot := h.keepSettings()
	args := []string{"--profile", h.Profile, "--patch", h.writeDriver()}
	if h.Profile == "web" {
		args = append(args, "--no-open", "--port", "0")
	} else {
		args = append(args, "unused task")
	}

	log, err := os.OpenFile(h.logFile(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666)
	h.must(err)
	theirOrders, orders, err := os.Pipe()
	h.must(err)
	answers, theirAnswers, err := os.Pipe()
	h.must(err)
	cmd := exec.Command(h.Dsh, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = h.Mkdir("start"), h.Environ(), log, log
	cmd.ExtraFiles = []*os.File{theirOrders, theirAnswers}
	h.must(errors.Join(cmd.Start(), log.Close(), theirOrders.Close(), theirAnswers.Close()))

	p := &process{cmd: cmd, orders: orders, exited: make(chan struct{})}
	h.mu.Lock()
	h.process = p
	h.mu.Unlock()
	go h.readAnswers(p, answers)
	h.do(nil, "booted", nil)
	afterBoot()
}

// writeDriver writes the driver plugin, and returns a patch file that puts it in place of the one-shot runner.
func (h *Harness) writeDriver() string {
	h.t.Helper()
	h.must(fs.WalkDir(driver, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := fs.ReadFile(driver, name)
		h.WriteFile("driver/"+name, string(source))
		return err
	}))
	h.WriteFile("driver/package.json", `{"type": "module"}`)
	patch, err := json.Marshal([]Map{
		{"id": "headless-runner", "disabled": true},
		// Later releases upload session logs unless this row says otherwise.
		{"id": "session-log-deepseek", "config": Map{"enabled": false}},
		// They watch the patch files only if this row is on, and by default take an edit after 2 s without another.
		{"id": "hmr", "disabled": false, "config": Map{"root": []string{}, "awaitWriteFinish": Map{"stabilityThreshold": 20, "pollInterval": 10}}},
		{"insert": []Map{{"id": "dshtest-driver", "name": h.path("driver/driver.js"), "config": Map{"runner": h.Runner}}}},
	})
	h.must(err)
	return h.WriteFile("driver/patch.yml", string(patch))
}

// Stop ends the harness in good order. Its sessions and files remain, and the next use starts it again.
func (h *Harness) Stop() {
	h.t.Helper()
	h.mu.Lock()
	p := h.process
	h.process = nil
	h.mu.Unlock()
	if p == nil {
		return
	}
	_ = p.orders.Close() // the driver takes this as the order to exit
	select {
	case <-p.exited:
	case <-time.After(patience):
		h.t.Error("the harness did not exit; killing it: ", p.cmd.Process.Kill())
	}
}

// Pid returns the id of the harness's process, or 0 if it has not been started.
func (h *Harness) Pid() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.process == nil {
		return 0
	}
	return h.process.cmd.Process.Pid
}

func (h *Harness) readAnswers(p *process, answers *os.File) {
	defer close(p.exited)
	for lines := json.NewDecoder(answers); ; {
		var a answer
		if lines.Decode(&a) != nil {
			_, _ = answers.Close(), p.cmd.Wait()
			return
		}
		if a.Approval != nil {
			go h.answerApproval(p, a)
		} else if waiter, ok := p.waiting.Load(a.ID); ok {
			waiter.(chan answer) <- a
		}
	}
}

func (h *Harness) answerApproval(p *process, asked answer) {
	h.mu.Lock()
	approve := h.approve
	h.mu.Unlock()
	verdict := Map{"id": asked.ID}
	// Deferred, so that the harness goes on even if approve fails the test.
	defer func() { _, _ = p.order("answerApproval", verdict) }()
	if approve != nil {
		verdict["allowed"] = approve(*asked.Approval)
	}
}

// do has the driver carry out an order, and decodes its result into result unless that is nil.
func (h *Harness) do(result any, order string, args Map) {
	h.t.Helper()
	h.Start()
	h.mu.Lock()
	p := h.process
	h.mu.Unlock()
	raw, err := p.order(order, args)
	if err == nil && result != nil {
		err = json.Unmarshal(raw, result)
	}
	if err != nil {
		h.t.Fatalf("%s: %v", order, err)
	}
}

func (p *process) order(name string, args Map) (json.RawMessage, error) {
	id, answered := p.lastID.Add(1), make(chan answer, 1)
	p.waiting.Store(id, answered)
	defer p.waiting.Delete(id)
	line, err := json.Marshal(Map{"id": id, "order": name, "args": args})
	if err != nil {
		return nil, err
	}
	_, _ = p.orders.Write(append(line, '\n')) // if that fails, the harness has exited
	select {
	case a := <-answered:
		if a.Error != "" {
			return nil, errors.New(a.Error)
		}
		return a.Result, nil
	case <-p.exited:
		return nil, fmt.Errorf("the harness ended (%v)", p.cmd.ProcessState)
	case <-time.After(patience):
		return nil, fmt.Errorf("no answer from the harness in %v", patience)
	}
}
