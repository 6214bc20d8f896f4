package direnv

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
)

const (
	realBashName = "DSH_ENVRC_BASH"
	exitName     = "DSH_ENVRC_EXIT"
	maxDumpBytes = 16 << 20
)

// ServeAsBash must be the first call in the main function of a program that uses a Resolver.
// It returns at once, unless direnv has started the program in place of bash.
//
// direnv waits for the end of bash's output, which every background job of an .envrc holds open.
// Standing between the two, this program ends that output when bash exits.
func ServeAsBash() {
	bash, standingIn := os.LookupEnv(realBashName)
	if !standingIn {
		return
	}
	dump, status, err := runBash(bash, os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	// direnv discards the dump of a failed run, and the list of watched files with it. So the status travels inside.
	var variables map[string]json.RawMessage
	if status != 0 && json.Unmarshal(dump, &variables) == nil && variables != nil {
		variables[exitName] = json.RawMessage(strconv.Quote(strconv.Itoa(status)))
		dump, _ = json.Marshal(variables)
		status = 0
	}
	_, _ = os.Stdout.Write(dump)
	os.Exit(status)
}

func runBash(bash string, args []string) (dump []byte, status int, err error) {
	output, err := newCapture(maxDumpBytes)
	if err != nil {
		return nil, 0, err
	}
	env := parseEnviron(os.Environ())
	delete(env, realBashName)
	env["DIRENV_BASH"] = bash
	cmd := exec.Command(bash, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env.list(), output.File, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return nil, 0, err
	}
	return output.finish(), cmd.ProcessState.ExitCode(), nil
}
