package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dshgen/dshgen/runtime/approval"
	"github.com/dshgen/dshgen/runtime/roots"
	"github.com/dshgen/dshgen/runtime/sandboxplan"
)

// reach says which tools the grant works for, or "" if none.
func (p *plugin) reach(ctx context.Context) string {
	detached := p.host.Detached(ctx)
	commands, files := !slices.Contains(detached, "confine") && !p.foreignRunner.Load(), !slices.Contains(detached, "checkedTarget")
	switch {
	case commands && files:
		return "shell commands and the file tools"
	case commands:
		return "shell commands only"
	case files:
		return "the file tools only"
	}
	return ""
}

func (p *plugin) PromptContext(ctx context.Context, request PromptContextRequest) (PromptContextReply, error) {
	dirs, reach := p.grant(ctx, request.Session, request.Session.Mode).Dirs, p.reach(ctx)
	if len(dirs) == 0 || reach == "" {
		return PromptContextReply{}, nil
	}
	for i, dir := range dirs {
		dirs[i] = strconv.Quote(dir)
	}
	return PromptContextReply{Text: fmt.Sprintf("Extra writable directories, besides the workspace (through %s): %s.", reach, strings.Join(dirs, ", "))}, nil
}

func (p *plugin) SettingsReview(context.Context, SettingsReviewRequest) (SettingsReviewReply, error) {
	var reply SettingsReviewReply
	for _, ignored := range p.look("").Ignored {
		reply.Problems = append(reply.Problems, SettingProblem{Field: "extraWritableDirs", Item: ignored.Entry, Reason: "Ignored, because " + ignored.Reason + "."})
	}
	return reply, nil
}

// WritableCommand puts its verdict first, since the web UI shows only that line until it is clicked.
func (p *plugin) WritableCommand(ctx context.Context, session Session, path string) (string, error) {
	runner := p.runner(ctx)
	grant, off := p.look(session.Workspace), p.whyOff(ctx, session)
	verdict := fmt.Sprintf("Extra directories in force: %d, for %s.", len(grant.Dirs), p.reach(ctx))
	if path != "" {
		verdict = p.judge(ctx, session, grant, path)
	} else if off != "" {
		verdict = "No extra directories are in force: " + off + "."
	}

	lines, state := []string{verdict}, "In force: "
	if off != "" {
		state = "Configured: "
	}
	for _, dir := range grant.Dirs {
		lines = append(lines, state+dir)
	}
	for _, ignored := range grant.Ignored {
		lines = append(lines, fmt.Sprintf("Ignored: %s, because %s", ignored.Entry, ignored.Reason))
	}
	lines = append(lines, "Runner: "+runner)
	if detached := p.host.Detached(ctx); len(detached) > 0 {
		lines = append(lines, "Seams that did not attach: "+strings.Join(detached, ", "))
	}
	for i, line := range lines {
		lines[i] = approval.Visible(line)
	}
	return strings.Join(lines, "\n"), nil
}

func (p *plugin) runner(ctx context.Context) string {
	probe, err := p.host.ConfineArgv(ctx, ConfineArgvRequest{Argv: []string{"true"}})
	switch {
	case err != nil:
		return "unavailable"
	case !probe.Confined:
		return "none, under full access"
	}
	return string(sandboxplan.Parse(probe.Argv).Runner)
}

// whyOff returns why the session has no grant, or "".
func (p *plugin) whyOff(ctx context.Context, session Session) string {
	switch {
	case session.Mode != ModeWorkspaceWrite:
		return "the sandbox mode is " + string(session.Mode)
	case !p.selected(ctx, session):
		return "this session is not on the preset " + p.config.PresetName
	case p.reach(ctx) == "":
		return "the plugin could not attach to the sandbox"
	}
	return ""
}

func (p *plugin) judge(ctx context.Context, session Session, grant roots.Grant, typed string) string {
	path, stock, err := p.dirs.Locate(typed, session.Directory, session.Workspace)
	extra, off := grant.Covering(path), p.whyOff(ctx, session)
	switch {
	case err != nil:
		return fmt.Sprintf("Not writable: %s cannot be resolved (%v).", typed, err)
	case session.Mode == ModeDangerFullAccess:
		return fmt.Sprintf("Writable: %s, because this session has full access.", path)
	case session.Mode == ModeReadOnly:
		return fmt.Sprintf("Not writable: %s, because this session is read-only.", path)
	case extra != "" && off == "":
		return fmt.Sprintf("Writable: %s is in the extra directory %s, for %s.", path, extra, p.reach(ctx))
	case stock != "":
		return fmt.Sprintf("Writable: %s is in %s.", path, stock)
	case extra != "":
		return fmt.Sprintf("Not writable: %s is in the extra directory %s, but %s.", path, extra, off)
	}
	return fmt.Sprintf("Not writable: %s is outside the workspace and every extra directory in force.", path)
}
