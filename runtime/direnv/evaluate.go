package direnv

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/dshgen/dshgen/runtime/internal/paths"
)

// retryAfter is how long a failure is remembered when direnv could not say which files it depends on.
const retryAfter = 30 * time.Second

// evaluation is a result with what it depends on.
type evaluation struct {
	Result
	content []byte // of the .envrc
	direnv  string
	inputs  inputs
	started time.Time
	expires time.Time // zero if only a change of input ends it
}

// evaluate runs direnv once. disturbed says that an input was written to meanwhile, by the .envrc or by someone else.
func (r *Resolver) evaluate(ctx context.Context, j job) (ev *evaluation, disturbed bool) {
	ev = &evaluation{content: j.rc.content, direnv: j.direnv, inputs: r.fixedInputs(j), started: time.Now()}
	output := r.export(ctx, j)
	ev.Result = r.interpret(j, output)
	if ev.State == Failed && !output.dumped() {
		ev.expires = time.Now().Add(retryAfter)
	}

	// The other inputs are known only now, too late to have been stamped before they were read.
	for _, w := range output.watches {
		if known, ok := ev.inputs[w.Path]; (ok && !known.presenceOnly) || paths.Within(w.Path, r.store.dataDir) {
			continue
		}
		ev.inputs.add(w.Path)
		now := ev.inputs[w.Path]
		disturbed = disturbed || now.changedSince(ev.started) || now.present() != w.Exists
		if now.present() != w.Exists || (w.Exists && max(now.link.modified.Unix(), now.target.modified.Unix()) != w.Modtime) {
			ev.expires = ev.started
		}
	}
	return ev, disturbed
}

// settle evaluates, and once more if an input changed meanwhile. Not a third time: an .envrc may rewrite what it watches.
func (r *Resolver) settle(ctx context.Context, j job) *evaluation {
	ev, disturbed := r.evaluate(ctx, j)
	if disturbed && ev.State != Failed {
		ev, _ = r.evaluate(ctx, j)
	} else if disturbed {
		ev.expires = ev.started
	}
	return ev
}

// fixedInputs stamps the inputs that are known without running anything.
func (r *Resolver) fixedInputs(j job) inputs {
	in := inputs{}
	in.addPresence(rcsAbove(j.rc)...)
	in.add(r.store.configFiles()...)
	in.add(j.rc.path, j.direnv)
	return in
}

func (r *Resolver) interpret(j job, output export) Result {
	result := r.bare(j.rc.path, Failed, output.failure(j))
	result.Evaluated, result.Confined = true, j.command.Confined
	result.TimedOut = errors.Is(output.err, context.DeadlineExceeded)
	result.LooksDenied = output.looksDenied(j.command.DenialSignatures)
	if result.Problem != "" {
		return result
	}

	if output.variables[dumpProbe] == nil {
		delete(output.variables, dumpProbe)
	}
	final := r.base.withExport(output.variables)
	exported, removed := r.base.changesTo(final)
	result.Exported, result.Removed = slices.Sorted(maps.Keys(exported)), removed
	result.Set, result.Unset = r.inherited.changesTo(final)
	if result.State, result.Problem = Loaded, output.complaint(j.rc); result.Problem != "" || result.LooksDenied {
		result.State = Partial
	}
	return result
}
