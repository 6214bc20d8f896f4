package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

func main() {
	Serve(func(config Config, _ Host) (Plugin, error) { return auditor{config}, nil })
}

type auditor struct{ config Config }

var key = regexp.MustCompile(`(?s)BEGIN KEY.*END KEY`)

func (auditor) PreExecute(_ context.Context, request PreExecuteRequest) (PreExecuteReply, error) {
	if strings.Contains(fmt.Sprint(request.Call.Arguments), "pre-deny") {
		return PreExecuteReply{Decision: PreExecuteReplyDecisionDeny}, nil
	}
	return PreExecuteReply{}, nil
}

func (a auditor) PostExecute(_ context.Context, request PostExecuteRequest) (PostExecuteReply, error) {
	if key.MatchString(request.Text) {
		return PostExecuteReply{Text: new(key.ReplaceAllString(request.Text, "[a key]"))}, nil
	}
	file, err := os.OpenFile(a.config.Log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return PostExecuteReply{}, err
	}
	_, err = fmt.Fprint(file, request.Call.Name, " ")
	return PostExecuteReply{Append: "audited"}, errors.Join(err, file.Close())
}
