// The dsh-workspace-write-extra plugin adds a permission preset under which named directories are writable too.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/dshgen/dshgen/runtime/roots"
	"github.com/dshgen/dshgen/runtime/sandboxplan"
)

//go:generate go run ../../cmd/dshgen generate

func main() {
	var keeper *roots.Keeper
	var foreignRunner atomic.Bool
	Serve(func(config Config, host Host) (Plugin, error) {
		if err := checkPresetName(config.PresetName); err != nil {
			return nil, err
		}
		if keeper == nil {
			// What runs is a copy. The first argument names the installed binary, at bin/<platform>/<id> in the package.
			keeper = roots.NewKeeper(os.Getenv, filepath.Join(os.Args[0], "../../.."))
		}
		p := &plugin{config, host, newWarnings(host), keeper.Pin(config.ExtraWritableDirs), &foreignRunner}
		p.look("")
		return p, nil
	})
}

func checkPresetName(name string) error {
	taken := []string{"custom", "auto", string(ModeReadOnly), string(ModeWorkspaceWrite), string(ModeDangerFullAccess)}
	if slices.Contains(taken, name) {
		return fmt.Errorf("presetName: %q belongs to the harness", name)
	}
	// A name of digits alone would sort ahead of the stock presets, and win their ties.
	if !regexp.MustCompile(`^\pL[^\pC]*$`).MatchString(name) {
		return fmt.Errorf("presetName: %q does not start with a letter, or holds a control character", name)
	}
	return nil
}

type plugin struct {
	config        Config
	host          Host
	warnings      *warnings
	dirs          *roots.Set
	foreignRunner *atomic.Bool // the last command's runner could not be extended
}

// selected reports whether a session has this plugin's grant. A subagent has it only while its parent does.
func (p *plugin) selected(ctx context.Context, session Session) bool {
	switch {
	case session.Mode != ModeWorkspaceWrite:
		return false
	case session.Subagent:
		return session.Parent != nil && p.selected(ctx, *session.Parent)
	}
	// If the preset did not attach, one of that name is somebody else's.
	return session.Preset == p.config.PresetName && !slices.Contains(p.host.Detached(ctx), "presets")
}

// look checks the directories against the disk, and warns of each that grants nothing.
func (p *plugin) look(workspace string) roots.Grant {
	grant := p.dirs.Grant(workspace)
	var texts []string
	for _, ignored := range grant.Ignored {
		texts = append(texts, fmt.Sprintf("extraWritableDirs: %q is ignored, because %s.", ignored.Entry, ignored.Reason))
	}
	p.warnings.set("entries", texts...)
	return grant
}

// grant is the one verdict that commands, file tools, terminals and the prompt all go by.
func (p *plugin) grant(ctx context.Context, session Session, mode Mode) roots.Grant {
	if mode != ModeWorkspaceWrite || !p.selected(ctx, session) {
		return roots.Grant{}
	}
	return p.look(session.Workspace)
}

func (p *plugin) Presets(context.Context, PresetsRequest) (PresetsReply, error) {
	preset := Preset{
		Name:        p.config.PresetName,
		Description: "Write inside the workspace, temporary directories and the extra directories named in this plugin's settings.",
		Sandbox:     ModeWorkspaceWrite,
		Approval:    PresetApprovalAsk,
	}
	if p.config.SelectByDefault {
		preset.InsteadOf = string(ModeWorkspaceWrite)
	}
	return PresetsReply{Presets: []Preset{preset}}, nil
}

func (p *plugin) CheckedTarget(ctx context.Context, request CheckedTargetRequest) (CheckedTargetReply, error) {
	return CheckedTargetReply{Allow: p.grant(ctx, request.Session, request.Policy.Mode).Covering(request.Path) != ""}, nil
}

func (p *plugin) Confine(ctx context.Context, request ConfineRequest) (ConfineReply, error) {
	plan := sandboxplan.Parse(request.Argv)
	p.foreignRunner.Store(plan.Runner == sandboxplan.Unknown)
	dirs := p.grant(ctx, request.Session, request.Policy.Mode).Dirs
	if len(dirs) == 0 {
		return ConfineReply{}, nil
	}
	if plan.Runner == sandboxplan.Unknown {
		p.host.Warn(WarnRequest{Text: "this sandbox runner cannot be extended, so only the file tools can write to the extra directories."})
	}
	return ConfineReply{Argv: plan.Writable(dirs)}, nil
}

func (p *plugin) TerminalLease(ctx context.Context, request TerminalLeaseRequest) (TerminalLeaseReply, error) {
	grant := p.grant(ctx, request.Session, request.Session.Mode)
	for _, dir := range request.Held {
		if grant.Covering(dir) == "" {
			return TerminalLeaseReply{Holds: request.Held, End: fmt.Sprintf("it could write to %q, which this session no longer may", dir)}, nil
		}
	}
	holds, plan := request.Held, sandboxplan.Parse(request.Argv)
	for _, dir := range grant.Dirs {
		if plan.Names(dir) && !slices.Contains(holds, dir) {
			holds = append(holds, dir)
		}
	}
	return TerminalLeaseReply{Holds: holds}, nil
}

// ToolGuard covers an extra directory above the workspace, where the agent could swap the workspace for a link to anywhere.
func (p *plugin) ToolGuard(ctx context.Context, request ToolGuardRequest) (ToolGuardReply, error) {
	if !p.selected(ctx, request.Session) {
		return ToolGuardReply{}, nil
	}
	link := p.dirs.Redirect(request.Session.Workspace)
	if link == "" && request.Session.Directory != request.Session.Workspace {
		// While a link is being swapped, only the directory still has the name that passes through it.
		link = p.dirs.Redirect(request.Session.Directory)
	}
	if link == "" {
		p.warnings.set(request.Session.Directory)
		return ToolGuardReply{}, nil
	}
	reason := fmt.Sprintf("the workspace's path passes through the symbolic link %q in an extra directory, "+
		"so the sandbox cannot tell where it is. Tool calls are refused until the user removes that link, or opens the workspace by its real path.", link)
	p.warnings.set(request.Session.Directory, reason)
	return ToolGuardReply{Deny: reason}, nil
}
