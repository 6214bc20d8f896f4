package direnv

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/runtime/approval"
	"github.com/dshgen/dshgen/runtime/internal/paths"
)

const mostInputsListed = 200

// AllowRequest asks for the approval of one file.
type AllowRequest struct {
	Path         string // absolute: the file, or its folder
	Within       string // if set, the file and whatever it links to must lie inside this folder
	Reason       string // the model's
	PreviewBytes int
}

// Allowance is the outcome of an approval.
type Allowance struct {
	RC      string
	Already bool // it was approved before, so nobody was asked
	Changed bool // it was edited while the prompt was open, and is blocked as it is now
}

// Allow reads a file once, shows that to the user, and on their approval authorizes exactly those bytes.
func (r *Resolver) Allow(ctx context.Context, request AllowRequest, ask Ask) (Allowance, error) {
	config, err := r.store.settings()
	if err != nil {
		return Allowance{}, err
	}
	rc, err := readForApproval(request, config.rcNames())
	if err != nil {
		return Allowance{}, fmt.Errorf("%s cannot be approved: %w", approval.Visible(rc.path), err)
	}
	standing := r.store.standing(rc, config)
	if standing == Pending {
		return Allowance{RC: rc.path, Already: true}, nil
	}
	prompt := func(previewBytes int) string { return allowPrompt(rc, request.Reason, standing, previewBytes) }
	if err = ask.upTo(ctx, request.PreviewBytes, prompt); err == nil {
		err = r.store.allow(rc)
	}
	if err != nil {
		return Allowance{}, fmt.Errorf("%s was not approved: %w", approval.Visible(rc.path), err)
	}
	now, _ := readRC(rc.path)
	return Allowance{RC: rc.path, Changed: !bytes.Equal(now.content, rc.content)}, nil
}

func readForApproval(request AllowRequest, names []string) (rcFile, error) {
	path := request.Path
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path += "/.envrc"
	}
	// direnv knows a file by its folder's real path and its own name, even if that is a link.
	dir, name := filepath.Split(path)
	path = filepath.Join(paths.Real(dir), name)
	if !slices.Contains(names, name) {
		return rcFile{path: path}, fmt.Errorf("direnv loads only files named %s", strings.Join(names, " or "))
	}
	if root := paths.Real(request.Within); request.Within != "" && (!paths.Within(path, root) || !paths.Within(paths.Real(path), root)) {
		return rcFile{path: path}, errors.New("it lies or leads outside the workspace; the user can run direnv allow in their own shell")
	}
	return readRC(path)
}

func allowPrompt(rc rcFile, reason string, standing State, previewBytes int) string {
	const longestReason = 300
	preview, unseen := approval.Preview(rc.content, previewBytes)
	lines := []string{"Let direnv run this file?"}
	if unseen > 0 {
		lines[0] += fmt.Sprintf(" %d of its %d bytes are NOT shown here.", unseen, len(rc.content))
	}
	lines = append(lines, "Path:    "+approval.Visible(rc.path))
	if target := paths.Real(rc.path); target != rc.path {
		lines = append(lines, "Link to: "+approval.Visible(target))
	}
	// The count of lines tells the reader whether there is more to scroll to.
	count := len(slices.Collect(bytes.Lines(rc.content)))
	lines = append(lines, fmt.Sprintf("Size:    %d bytes, %d lines", len(rc.content), count), fmt.Sprintf("SHA-256: %x", sha256.Sum256(rc.content)))
	if reason != "" {
		lines = append(lines, fmt.Sprintf("The agent's reason: “%.*s”", longestReason, approval.Visible(reason)))
	}
	if standing == Denied {
		lines = append(lines, "You denied this file earlier. Approving it lifts that.")
	}
	return strings.Join(append(lines,
		"",
		"The approval lasts until the file changes.",
		"It also holds in your own shell, where no sandbox applies.",
		"It does not cover the files that this one sources: those can change without asking you.",
		"", preview), "\n")
}

// ReloadOnHost evaluates an approved .envrc once outside the sandbox, if the user agrees.
// The result serves every session until an input changes. It also returns the names that were exported before.
func (r *Resolver) ReloadOnHost(ctx context.Context, q Query, ask Ask) (result Result, before []string, err error) {
	// Only a run shows which files it reads, and the prompt must list them.
	last := r.Resolve(ctx, q)
	j, settled := r.prepare(q)
	if settled != nil {
		return *settled, nil, nil
	}
	shown := r.fixedInputs(j)
	shown.add(r.cache.inputsOf(j.rc.path)...)
	prompt := func(mostListed int) string { return hostPrompt(j, shown, last, mostListed) }
	if err := ask.upTo(ctx, mostInputsListed, prompt); err != nil {
		return Result{}, nil, fmt.Errorf("nothing was evaluated on the host: %w", err)
	}
	if changed := shown.changed(); changed != "" {
		return Result{}, nil, fmt.Errorf("nothing was evaluated on the host: %s changed while the prompt was open", approval.Visible(changed))
	}
	ev, _ := r.evaluate(ctx, j)
	r.keep(ctx, j.rc.path, ev)
	return ev.Result, last.Exported, nil
}

func hostPrompt(j job, shown inputs, last Result, mostListed int) string {
	lines := []string{
		"Run " + approval.Visible(j.rc.path) + " once OUTSIDE the sandbox, with your full rights?",
		"It runs whatever these files say, and the agent may have edited the ones in the workspace.",
		"The result is kept until one of them changes. It may read other files that direnv does not know of.",
	}
	if last.State != Loaded {
		lines = append(lines, "It did not load in full in the sandbox, so this list may be incomplete.")
	}
	lines = append(lines, "", "Known inputs:")
	files := slices.DeleteFunc(shown.files(), func(file string) bool { return file == j.direnv })
	for _, file := range files[:min(len(files), mostListed)] {
		lines = append(lines, "  • "+approval.Visible(file))
	}
	if len(files) > mostListed {
		lines = append(lines, fmt.Sprintf("  and %d more", len(files)-mostListed))
	}
	return strings.Join(lines, "\n")
}
