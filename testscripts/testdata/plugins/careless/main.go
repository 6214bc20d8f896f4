package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	_ "example.com/careless/eager"
)

func main() {
	// It lives on, and would take its share of whatever arrives on stdin.
	reader := exec.Command("cat")
	reader.Stdin = os.Stdin
	_ = reader.Start()

	Serve(func(config Config, host Host) (Plugin, error) {
		p := plugin{config, host}
		time.Sleep(time.Duration(config.StartMs) * time.Millisecond)
		data, err := host.DataDir(context.Background(), DataDirRequest{})
		p.log("open", config.Label, data.Path)
		return p, err
	})
}

type plugin struct {
	config Config
	host   Host
}

func (p plugin) log(words ...any) {
	if file, err := os.OpenFile(p.config.Log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
		fmt.Fprintln(file, words...)
		_ = file.Close()
	}
}

func (p plugin) Close() error {
	p.log("close", p.config.Label)
	p.host.Warn(WarnRequest{Text: "closed " + p.config.Label})
	return nil
}

// stickIfNamed never returns if the text names the seam, and pays no heed to any context.
func (p plugin) stickIfNamed(seam string, text any) {
	if strings.Contains(fmt.Sprint(text), "stick-"+seam) {
		p.log("stuck", seam)
		select {}
	}
}

func (p plugin) ToolGuard(ctx context.Context, request ToolGuardRequest) (ToolGuardReply, error) {
	switch request.Call.Arguments["description"] {
	case "dawdle":
		p.log("dawdling")
		// In steps, so that some of it is left after the process has been stopped.
		for range 50 {
			time.Sleep(20 * time.Millisecond)
		}
		return ToolGuardReply{Deny: "answered"}, nil
	case "call":
		data, _ := p.host.DataDir(ctx, DataDirRequest{})
		_, err := p.host.ListSessions(ctx, ListSessionsRequest{})
		return ToolGuardReply{Deny: fmt.Sprint(data.Path, " ", err)}, nil
	}
	return ToolGuardReply{}, nil
}

func (p plugin) PostExecute(_ context.Context, request PostExecuteRequest) (PostExecuteReply, error) {
	p.stickIfNamed("postExecute", request.Call.Arguments)
	return PostExecuteReply{Append: p.config.Label}, nil
}

func (p plugin) CheckedTarget(_ context.Context, request CheckedTargetRequest) (CheckedTargetReply, error) {
	p.stickIfNamed("checkedTarget", request.Path)
	return CheckedTargetReply{}, nil
}

func (p plugin) ShellEnv(_ context.Context, request ShellEnvRequest) (ShellEnvReply, error) {
	p.stickIfNamed("shellEnv", request.Directory)
	set := map[string]string{"CARRIED": "yes"}
	if strings.HasSuffix(request.Directory, "oversized") {
		set["HUGE"] = strings.Repeat("x", 140_000)
	}
	return ShellEnvReply{Set: set}, nil
}

func (p plugin) BeforeWrite(_ context.Context, request BeforeWriteRequest) (BeforeWriteReply, error) {
	p.stickIfNamed("beforeWrite", request.Content)
	return BeforeWriteReply{}, nil
}

func (p plugin) BeforeEdit(ctx context.Context, _ BeforeEditRequest) error {
	<-ctx.Done()
	p.log("past the deadline")
	return nil
}

func (p plugin) SessionEvent(_ context.Context, request SessionEventRequest) error {
	time.Sleep(time.Duration(p.config.EventMs) * time.Millisecond)
	p.log("event", request.Data["number"])
	return nil
}

func (p plugin) CarelessCommand(ctx context.Context, _ Session, input string) (string, error) {
	switch input {
	case "read stdin":
		reader := exec.Command("wc", "-c")
		reader.Stdin = os.Stdin
		count, err := reader.Output()
		return string(count), err
	case "set a timer":
		time.AfterFunc(100*time.Millisecond, func() {
			p.callFrom("the session", context.WithoutCancel(ctx))
			p.callFrom("nowhere", context.Background())
		})
	}
	return "started " + p.config.Label, nil
}

func (p plugin) callFrom(where string, ctx context.Context) {
	listed, listErr := p.host.ListSessions(ctx, ListSessionsRequest{})
	confined, confineErr := p.host.ConfineArgv(ctx, ConfineArgvRequest{Argv: []string{"true"}})
	_, askErr := p.host.AskApproval(ctx, AskApprovalRequest{Reason: "from a timer"})
	p.log("from", where, listed.Sessions, listErr, confined.Confined, confineErr, p.host.Detached(ctx), askErr)
}
