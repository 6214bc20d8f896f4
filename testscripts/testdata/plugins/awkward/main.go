package main

import (
	"context"
	"fmt"
)

func main() {
	Serve(func(Config, Host) (Plugin, error) { return awkward{}, nil })
}

type awkward struct{}

func (awkward) FillTool(_ context.Context, _ Session, args FillArgs) (string, error) {
	return fmt.Sprint(args.Copies, " ", args.Style, " ", args.Values), nil
}

func (awkward) TodoWriteTool(context.Context, Session, TodoWriteArgs) (string, error) {
	return "ours", nil
}

func (awkward) CompactCommand(context.Context, Session, string) (string, error) {
	return "ours", nil
}

func (awkward) BashSection(context.Context, BashSectionRequest) (BashSectionReply, error) {
	return BashSectionReply{}, nil
}
