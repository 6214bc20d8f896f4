package sidecar

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// The shellEnv seam runs the plugin's binary inside the sandbox, in front of each command, with this argument.
// It is handled before main so that none of the plugin's own start-up code runs there.
func init() {
	if len(os.Args) > 2 && os.Args[1] == "exec-with-carried-env" {
		const cannotExecute = 126
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[2], execCarried(os.Args[2:]))
		os.Exit(cannotExecute)
	}
}

// execCarried returns only if it fails.
func execCarried(argv []string) error {
	// The shell is found before PATH changes, or a file in the workspace could take its place.
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	return syscall.Exec(path, argv, unpack(os.Environ()))
}

// unpack applies DSH_SET_NAME=value and DSH_UNSET_NAME= to an environment, and removes them from it.
func unpack(environ []string) []string {
	var kept, set []string
	changed := map[string]bool{}
	for _, entry := range environ {
		if change, ok := strings.CutPrefix(entry, "DSH_SET_"); ok {
			set = append(set, change)
			changed[nameOf(change)] = true
		} else if change, ok := strings.CutPrefix(entry, "DSH_UNSET_"); ok {
			changed[nameOf(change)] = true
		} else {
			kept = append(kept, entry)
		}
	}
	for _, entry := range kept {
		if !changed[nameOf(entry)] {
			set = append(set, entry)
		}
	}
	return set
}

func nameOf(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	return name
}
