package sidecar

import (
	"os"
	"syscall"
)

// wireDescriptor is a socket to the harness. Stdin and stdout are left to the plugin's code, and carry no messages.
const wireDescriptor = 3

// A child that main starts before Serve must not inherit the wire either.
func init() {
	if startedByHarness() {
		syscall.CloseOnExec(wireDescriptor)
	}
}

func startedByHarness() bool {
	if len(os.Args) != 2 || os.Args[1] != "serve" {
		return false
	}
	_, err := syscall.Getsockname(wireDescriptor)
	return err == nil
}

// openWire lets a request's handler start on the thread that read it. A blocking read would have to wake another.
func openWire() *os.File {
	_ = syscall.SetNonblock(wireDescriptor, true) // if this fails, reads block, and are only slower
	return os.NewFile(wireDescriptor, "wire")
}
