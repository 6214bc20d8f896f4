package direnv

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// runGuarded runs cmd in a process group of its own. The group is killed if ctx ends, or if this process dies first.
// After a normal exit, any daemon in it lives on, as it would under direnv's hook.
func runGuarded(ctx context.Context, cmd *exec.Cmd) error {
	// The guard leads the group and waits on a pipe from this process, which closes however this process ends.
	guard := exec.Command("/bin/sh", "-c", "read _; kill -KILL 0")
	guard.Env, guard.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return err
	}
	defer func() { _, _, _ = guard.Process.Kill(), guard.Wait(), lifeline.Close() }()

	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
		err := syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		<-exited
		return errors.Join(ctx.Err(), err)
	}
}

// capture collects what a child writes, without waiting for the daemons that inherit the pipe from it.
type capture struct {
	*os.File // the end for the child
	marker   string
	text     chan []byte
}

// newCapture keeps about the last limit bytes.
func newCapture(limit int) (*capture, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{File: writer, marker: rand.Text(), text: make(chan []byte, 1)}
	go func() {
		defer reader.Close()
		var text []byte
		for chunk := make([]byte, 32<<10); ; {
			n, err := reader.Read(chunk)
			from := max(0, len(text)-len(c.marker))
			text = append(text, chunk[:n]...)
			if end := bytes.Index(text[from:], []byte(c.marker)); end >= 0 {
				c.text <- text[:from+end]
				return
			} else if err != nil {
				c.text <- text
				return
			}
			if len(text) > 2*limit {
				text = bytes.Clone(text[len(text)-limit:])
			}
		}
	}()
	return c, nil
}

// finish returns all that was written so far. Call it once the child has exited.
func (c *capture) finish() []byte {
	_, _ = c.WriteString(c.marker) // if this fails, the reader has stopped already
	_ = c.Close()
	return <-c.text
}
