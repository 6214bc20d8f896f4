package sidecar

import "syscall"

// macOS has no signal for a parent's death. The end of input has to do.
func dieWithParent() {}

func replaceStdout(fd int) error { return syscall.Dup2(fd, syscall.Stdout) }
