package sidecar

import "syscall"

// The end of input tells a sidecar that the harness has died, unless the sidecar is stopped or has yet to read.
// Only Linux has a signal for that. It belongs to a thread, and init runs on the one that lasts.
func init() {
	if startedByHarness() {
		_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
	}
}
