// Package direnv resolves the environment that direnv gives a directory, and records the user's approvals.
// It runs the real direnv, inside a sandbox if it is given one, and only when an input has changed.
package direnv

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/dshgen/dshgen/runtime/internal/direnvdirs"
)

// State is how things stand with a directory's .envrc.
type State string

// The states.
const (
	None    State = "none"    // no file applies
	Blocked State = "blocked" // not approved as it is now
	Denied  State = "denied"
	Pending State = "pending" // approved, and not yet evaluated as it is now
	Loaded  State = "loaded"
	Partial State = "partial" // loaded, with signs of trouble
	Failed  State = "failed"
)

// Result is the environment for one directory. Its maps and slices are shared, and must not be changed.
type Result struct {
	RC      string
	State   State
	Problem string // the cause of Partial or Failed; it quotes no value and none of direnv's output

	Evaluated   bool // direnv was run
	Confined    bool // in a sandbox
	LooksDenied bool // which seems to have denied it something
	TimedOut    bool

	Exported, Removed []string // the names that the .envrc sets and unsets

	// Set and Unset turn what a command would inherit from the harness into what it should have.
	// In every state, they undo what direnv had loaded in the shell that started the harness.
	Set   map[string]string
	Unset []string
}

// Command is an argv, ready to run.
type Command struct {
	Argv             []string
	Confined         bool
	DenialSignatures []string
}

// Query says which directory to resolve, and how.
type Query struct {
	Dir        string
	Executable string // direnv's name or absolute path
	Timeout    time.Duration
	NoCache    bool
	// Confine wraps an argv in the caller's sandbox. With nil, the .envrc runs on the host.
	Confine func(ctx context.Context, argv []string) (Command, error)
	// Policy names that sandbox. While an evaluation under it has met no trouble, Confine is not asked again.
	Policy string
}

// Resolver is safe for concurrent use.
type Resolver struct {
	inherited environment // by a command, as things stand
	base      environment // what it would inherit had the harness been started outside any project
	store     store
	cache     cache
	sandboxes sync.Map // sandboxKey to the Command that Confine last gave
	running   singleflight.Group
}

// NewResolver returns a Resolver for a harness whose own environment is environ.
func NewResolver(environ []string) *Resolver {
	own := parseEnviron(environ)
	base := own.unloaded().forCommand()
	return &Resolver{
		inherited: own.forCommand(), base: base,
		store: store{home: base["HOME"], dataDir: direnvdirs.Data(base.get), configDir: direnvdirs.Config(base.get)},
	}
}

// Resolve returns the current environment of a directory. It starts no process unless an input has changed.
func (r *Resolver) Resolve(ctx context.Context, q Query) Result {
	// A caller that joins an evaluation may have changed an input since that began, so it checks again.
	for attempt := 1; ; attempt++ {
		j, settled := r.prepare(q)
		if settled != nil {
			return *settled
		}
		if kept := r.cache.current(r.asLastConfined(q, j), !q.NoCache); kept != nil && kept.State == Loaded {
			return kept.Result
		}
		if j, settled = r.confine(ctx, q, j); settled != nil {
			return *settled
		}
		if kept := r.cache.current(j, !q.NoCache); kept != nil {
			return kept.Result
		}
		asked := time.Now()
		select {
		case outcome := <-r.start(context.WithoutCancel(ctx), q, j):
			if ev := outcome.Val.(*evaluation); ev.started.After(asked) || attempt > 1 {
				return ev.Result
			}
		case <-ctx.Done():
			return r.bare(j.rc.path, Failed, "the command was cancelled")
		}
	}
}

// start joins the evaluation of a job, or begins one.
func (r *Resolver) start(ctx context.Context, q Query, j job) <-chan singleflight.Result {
	return r.running.DoChan(j.key(), func() (any, error) {
		ev := r.cache.current(j, !q.NoCache)
		if ev == nil {
			ev = r.settle(ctx, j)
			r.keep(ctx, j.key(), ev)
		}
		return ev, nil
	})
}

func (r *Resolver) keep(ctx context.Context, key string, ev *evaluation) {
	if !errors.Is(ctx.Err(), context.Canceled) {
		r.cache.put(key, ev)
	}
}

// Reload evaluates a directory's .envrc again, whether or not an input has changed.
// It also returns the names that it exported before.
func (r *Resolver) Reload(ctx context.Context, q Query) (result Result, before []string) {
	j, settled := r.prepare(q)
	before = r.cache.forget(r.asLastConfined(q, j))
	if settled == nil {
		j, settled = r.confine(ctx, q, j)
	}
	if settled != nil {
		return *settled, before
	}
	r.running.Forget(j.key())
	return (<-r.start(ctx, q, j)).Val.(*evaluation).Result, before
}

// Peek returns what is known of a directory without evaluating anything.
func (r *Resolver) Peek(q Query) Result {
	j, settled := r.prepare(q)
	if settled != nil {
		return *settled
	}
	if kept := r.cache.current(r.asLastConfined(q, j), true); kept != nil {
		return kept.Result
	}
	return r.bare(j.rc.path, Pending, "")
}

// Known lists the folders at or below root whose .envrc has been evaluated.
func (r *Resolver) Known(root string) []string { return r.cache.dirsBelow(root) }

// prepare returns the job for a query, as it would run on the host, or the result if there is nothing to run.
func (r *Resolver) prepare(q Query) (j job, settled *Result) {
	config, configErr := r.store.settings()
	rc, rcErr := findRC(q.Dir, config.rcNames())
	j = job{rc: rc, timeout: q.Timeout}
	end := func(state State, problem string) (job, *Result) { return j, new(r.bare(rc.path, state, problem)) }
	if rc.path == "" {
		return end(None, "")
	}
	var direnvErr error
	j.direnv, direnvErr = r.base.lookPath(q.Executable)
	j.command = Command{Argv: []string{j.direnv, "export", "json"}}
	for _, err := range []error{rcErr, configErr, direnvErr} {
		if err != nil {
			return end(Failed, err.Error())
		}
	}
	if state := r.store.standing(rc, config); state != Pending {
		return end(state, "")
	}
	return j, nil
}

type sandboxKey struct{ policy, direnv string }

// confine puts a job into the query's sandbox, or returns the result if it cannot.
func (r *Resolver) confine(ctx context.Context, q Query, j job) (job, *Result) {
	if q.Confine == nil {
		return j, nil
	}
	var err error
	if j.command, err = q.Confine(ctx, j.command.Argv); err != nil {
		return j, new(r.bare(j.rc.path, Failed, "the session's sandbox is not available to evaluate it in"))
	}
	r.sandboxes.Store(sandboxKey{q.Policy, j.direnv}, j.command)
	return j, nil
}

// asLastConfined returns a job to look up by, and never to run. It has no command if the policy is new.
func (r *Resolver) asLastConfined(q Query, j job) job {
	if q.Confine != nil {
		last, _ := r.sandboxes.Load(sandboxKey{q.Policy, j.direnv})
		j.command, _ = last.(Command)
	}
	return j
}

// key is the same for two jobs exactly when they run the same file in the same sandbox, writable directories included.
func (j job) key() string { return j.rc.path + "\x00" + strings.Join(j.command.Argv, "\x00") }

// bare returns a result in which no .envrc contributes anything.
func (r *Resolver) bare(rc string, state State, problem string) Result {
	result := Result{RC: rc, State: state, Problem: problem}
	result.Set, result.Unset = r.inherited.changesTo(r.base)
	return result
}
