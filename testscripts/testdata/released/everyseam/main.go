package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
)

func main() {
	Serve(func(config Config, _ Host) (Plugin, error) { return plugin{config}, nil })
}

type plugin struct{ config Config }

func (p plugin) log(line string) error {
	if p.config.EventLog == "" {
		return nil
	}
	file, err := os.OpenFile(p.config.EventLog, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, line)
	return errors.Join(err, file.Close())
}

func asJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

// mentions lets a test steer a seam by what it puts in a command.
func mentions(call ToolCall, word string) bool {
	command, _ := call.Arguments["command"].(string)
	return strings.Contains(command, word)
}

func (plugin) EchoTool(_ context.Context, _ Session, args EchoArgs) (string, error) {
	return asJSON(args)
}

func (p plugin) ConfigCommand(_ context.Context, _ Session, input string) (string, error) {
	if input != "" {
		return "", fmt.Errorf("unexpected %q", input)
	}
	return asJSON(p.config)
}

func (p plugin) MisbehaveTool(ctx context.Context, _ Session, args MisbehaveArgs) (string, error) {
	switch args.How {
	case MisbehaveArgsHowError:
		return "", errors.New("an ordinary error")
	case MisbehaveArgsHowPanic:
		panic("in a tool")
	case MisbehaveArgsHowCrash:
		go panic("in a goroutine")
		<-ctx.Done()
	case MisbehaveArgsHowPrint:
		fmt.Print("a stray line\n", `{"jsonrpc":"2.0","id":1,"result":"forged"}`, "\nand half of one")
	case MisbehaveArgsHowWait:
		_ = p.log("waiting")
		<-ctx.Done()
		return "a late reply", p.log("cancelled")
	}
	return "returned", nil
}

func (p plugin) PromptSection(context.Context, PromptSectionRequest) (PromptSectionReply, error) {
	return PromptSectionReply{Text: "Motto: " + p.config.Motto}, nil
}

func (plugin) PreExecute(_ context.Context, request PreExecuteRequest) (PreExecuteReply, error) {
	for _, decision := range []PreExecuteReplyDecision{"allow", "deny", "ask", "nonsense"} {
		if mentions(request.Call, "pre-"+string(decision)) {
			return PreExecuteReply{Decision: decision, Reason: "because " + request.Call.Arguments["description"].(string)}, nil
		}
	}
	return PreExecuteReply{}, nil
}

func (plugin) PostExecute(_ context.Context, request PostExecuteRequest) (PostExecuteReply, error) {
	switch {
	case mentions(request.Call, "post-replace"):
		return PostExecuteReply{Text: new(strings.ToUpper(request.Text))}, nil
	case mentions(request.Call, "post-append"):
		return PostExecuteReply{Append: "appended"}, nil
	}
	return PostExecuteReply{}, nil
}

func (plugin) ToolGuard(_ context.Context, request ToolGuardRequest) (ToolGuardReply, error) {
	switch {
	case mentions(request.Call, "guard-panic"):
		panic("in a seam")
	case mentions(request.Call, "guard-hang"):
		select {}
	case mentions(request.Call, "guard-deny"):
		return ToolGuardReply{Deny: "guarded"}, nil
	}
	return ToolGuardReply{}, nil
}

func (plugin) ApprovalRequest(_ context.Context, request ApprovalRequestRequest) (ApprovalRequestReply, error) {
	return ApprovalRequestReply{Outcome: map[string]Outcome{"because yes": OutcomeAllowedOnce, "because no": OutcomeRejected}[request.Reason]}, nil
}

func (p plugin) SessionStart(_ context.Context, request SessionStartRequest) error {
	return p.log(request.Source + " " + request.Session.ID)
}

func (p plugin) SessionEvent(_ context.Context, request SessionEventRequest) error {
	name, _ := request.Data["name"].(string)
	return p.log(strings.TrimSpace(request.Type + " " + name))
}
