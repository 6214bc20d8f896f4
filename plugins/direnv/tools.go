package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dshgen/dshgen/runtime/approval"
	"github.com/dshgen/dshgen/runtime/direnv"
)

var errDisabled = errors.New("dsh-direnv is switched off by its option enabled")

func (p *plugin) ask(ctx context.Context, prompt string) error {
	reply, err := p.host.AskApproval(ctx, AskApprovalRequest{Reason: prompt, Full: direnv.FullPrompt(ctx)})
	if err != nil {
		return err
	}
	return approval.Check(string(reply.Outcome), reply.Forbidden)
}

func (p *plugin) reachesCommands(ctx context.Context) bool {
	return !slices.Contains(p.host.Detached(ctx), "shellEnv")
}

// absolute does not clean the path, since .. after a link must be resolved on the disk.
func absolute(path string, session Session) string {
	if filepath.IsAbs(path) {
		return path
	}
	return session.Directory + "/" + path
}

func (p *plugin) DirenvAllowTool(ctx context.Context, session Session, args DirenvAllowArgs) (string, error) {
	if !p.config.Enabled {
		return "", errDisabled
	}
	request := direnv.AllowRequest{Path: absolute(args.Path, session), Reason: args.Reason, PreviewBytes: p.config.PreviewBytes}
	if p.config.RestrictAllowToWorkspace {
		if request.Within = session.Workspace; request.Within == "" {
			return "", errors.New("there is no workspace to approve a file in")
		}
	}
	allowed, err := p.resolver.Allow(ctx, request, p.ask)
	switch rc := approval.Visible(allowed.RC); {
	case err != nil:
		return "", err
	case allowed.Already:
		return rc + " is approved already.", nil
	case allowed.Changed:
		return "", fmt.Errorf("%s changed while the prompt was open. Only the content that the user saw is approved, so it is still blocked", rc)
	default:
		return "The user approved " + rc + ". The next command gets its environment.", nil
	}
}

func (p *plugin) DirenvReloadTool(ctx context.Context, session Session, args DirenvReloadArgs) (string, error) {
	if !p.config.Enabled {
		return "", errDisabled
	}
	query := p.query(session, filepath.Clean(absolute(args.Directory, session)))
	query.Timeout = cmp.Or(time.Duration(args.TimeoutMs)*time.Millisecond, query.Timeout)
	if info, err := os.Stat(query.Dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%q is not a directory", query.Dir)
	}
	if args.Unconfined && query.Confine != nil && session.Mode != ModeDangerFullAccess {
		result, before, err := p.resolver.ReloadOnHost(ctx, query, p.ask)
		return reloadReport(result, before), err
	}

	first, before := p.resolver.Reload(ctx, query)
	reports := []string{reloadReport(first, before)}
	if args.Directory == "" {
		for _, query.Dir = range p.resolver.Known(session.Workspace) {
			if query.Dir != filepath.Dir(first.RC) {
				reports = append(reports, reloadReport(p.resolver.Reload(ctx, query)))
			}
		}
	}
	return strings.Join(reports, "\n\n"), nil
}

// DirenvCommand puts its verdict first, since the web UI shows only that line until it is clicked.
func (p *plugin) DirenvCommand(ctx context.Context, session Session, input string) (string, error) {
	var report string
	switch query := p.query(session, session.Directory); {
	case input != "" && input != "reload":
		return "", errors.New("the command is /direnv, or /direnv reload")
	case !p.config.Enabled:
		report = "Off: " + errDisabled.Error() + "."
	case input == "reload":
		report = reloadReport(p.resolver.Reload(ctx, query))
	default:
		report = status(p.resolver.Resolve(ctx, query))
	}
	if !p.reachesCommands(ctx) {
		report = "Not applied: the plugin could not attach to the harness's shell.\n" + report
	}
	if detached := p.host.Detached(ctx); len(detached) > 0 {
		report += "\nSeams that did not attach: " + strings.Join(detached, ", ")
	}
	return report, nil
}
