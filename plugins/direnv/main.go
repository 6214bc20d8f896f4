// The dsh-direnv plugin gives each of the agent's commands the environment of its directory's .envrc.
package main

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/dshgen/dshgen/runtime/direnv"
)

//go:generate go run ../../cmd/dshgen generate

func main() {
	direnv.ServeAsBash()
	// The cache outlives changes of config.
	resolver := sync.OnceValue(func() *direnv.Resolver { return direnv.NewResolver(os.Environ()) })
	Serve(func(config Config, host Host) (Plugin, error) {
		return &plugin{config, host, resolver()}, nil
	})
}

type plugin struct {
	config   Config
	host     Host
	resolver *direnv.Resolver
}

func (p *plugin) query(session Session, dir string) direnv.Query {
	query := direnv.Query{
		Dir:        dir,
		Executable: p.config.Executable,
		Timeout:    time.Duration(p.config.ProbeTimeoutMs) * time.Millisecond,
		NoCache:    !p.config.Cache,
		Policy:     policyOf(session),
	}
	if p.config.Evaluate != ConfigEvaluateHost {
		query.Confine = p.confine
	}
	return query
}

// policyOf names all in a session that its sandbox depends on.
func policyOf(session Session) string {
	policy := fmt.Sprintf("%q %q %q", session.Workspace, session.Mode, session.Preset)
	if session.Parent != nil {
		policy += " under " + policyOf(*session.Parent)
	}
	return policy
}

func (p *plugin) confine(ctx context.Context, argv []string) (direnv.Command, error) {
	reply, err := p.host.ConfineArgv(ctx, ConfineArgvRequest{Argv: argv})
	return direnv.Command(reply), err
}

func (p *plugin) ShellEnv(ctx context.Context, request ShellEnvRequest) (ShellEnvReply, error) {
	if !p.config.Enabled {
		return ShellEnvReply{}, nil
	}
	dir := request.Directory
	if !p.config.FollowWorkdir {
		dir = request.Session.Directory
	}
	result := p.resolver.Resolve(ctx, p.query(request.Session, dir))
	reply := ShellEnvReply{Set: result.Set, Unset: result.Unset}
	if p.config.NotifyOnBlocked {
		reply.Notice = notice(result)
	}
	return reply, nil
}

// SessionStart warms the cache, so that the first command rarely waits.
func (p *plugin) SessionStart(ctx context.Context, request SessionStartRequest) error {
	if p.config.Enabled {
		p.resolver.Resolve(ctx, p.query(request.Session, request.Session.Directory))
	}
	return nil
}

func (p *plugin) PromptContext(ctx context.Context, request PromptContextRequest) (PromptContextReply, error) {
	if !p.config.Enabled || !p.config.SessionContext || request.Session.ID == "" || !p.reachesCommands(ctx) {
		return PromptContextReply{}, nil
	}
	return PromptContextReply{Text: briefing(p.resolver.Peek(p.query(request.Session, request.Session.Directory)))}, nil
}
