package sidecar

import "syscall"

// dieWithParent covers the one case that the end of input does not: a sidecar that is stopped when the harness dies.
func dieWithParent() {
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
}

func replaceStdout(fd int) error { return syscall.Dup3(fd, syscall.Stdout, 0) }
