// Exechelper runs inside the sandbox, in front of a command whose environment the shellEnv seam changes.
// It applies the changes, and becomes the command.
//
// It is a program of its own so that none of a plugin's code, such as the init of a package, runs there.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

const cannotExecute = 126

func main() {
	if len(os.Args) < 3 || os.Args[1] != "exec-with-carried-env" {
		fmt.Fprintln(os.Stderr, "This is part of a DeepSeek Harness plugin, and the harness starts it.")
		os.Exit(2)
	}
	command := os.Args[2:]
	// The shell is found before PATH changes, or a file in the workspace could take its place.
	path, err := exec.LookPath(command[0])
	if err == nil {
		err = syscall.Exec(path, command, unpack(os.Environ()))
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", command[0], err)
	os.Exit(cannotExecute)
}

// unpack applies the carriers in an environment, and removes them from it.
// DSH_SET_NAME sets NAME, DSH_MORE_1_NAME and so on continue a long value, and DSH_UNSET_NAME unsets it.
func unpack(environ []string) []string {
	var plain, set []string
	changed, pieces := map[string]bool{}, map[string]string{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		if carried, ok := strings.CutPrefix(name, "DSH_SET_"); ok {
			changed[carried] = true
			set = append(set, carried+"="+value)
		} else if carried, ok := strings.CutPrefix(name, "DSH_UNSET_"); ok {
			changed[carried] = true
		} else if numbered, ok := strings.CutPrefix(name, "DSH_MORE_"); ok {
			pieces[numbered] = value
		} else {
			plain = append(plain, entry)
		}
	}

	var unpacked []string
	for _, entry := range set {
		unpacked = append(unpacked, entry+rest(nameOf(entry), pieces))
	}
	for _, entry := range plain {
		if !changed[nameOf(entry)] {
			unpacked = append(unpacked, entry)
		}
	}
	return unpacked
}

func rest(name string, pieces map[string]string) string {
	var joined strings.Builder
	for number := 1; ; number++ {
		piece, ok := pieces[fmt.Sprintf("%d_%s", number, name)]
		if !ok {
			return joined.String()
		}
		joined.WriteString(piece)
	}
}

func nameOf(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	return name
}
