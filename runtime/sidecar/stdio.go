package sidecar

import (
	"os"
	"syscall"
)

// claimStdout moves the wire off descriptor 1, and puts a pipe there, so that no print can damage a message.
func claimStdout() (wire, stray *os.File, err error) {
	fd, err := syscall.Dup(syscall.Stdout)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(fd)
	wire = os.NewFile(uintptr(fd), "wire")
	stray, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer writer.Close()
	if err := replaceStdout(int(writer.Fd())); err != nil {
		return nil, nil, err
	}
	// Code that ran before Main may have left a line unfinished.
	_, err = wire.WriteString("\n")
	return wire, stray, err
}

// polledStdin lets a request's handler start on the thread that read it. A blocking read would have to wake another.
func polledStdin() *os.File {
	_ = syscall.SetNonblock(syscall.Stdin, true) // if this fails, reads block, and are only slower
	return os.NewFile(uintptr(syscall.Stdin), "wire")
}
