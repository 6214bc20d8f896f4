package direnv

import (
	"context"
	"math"
)

// Ask puts a prompt to the user, and returns nil only if they approve. See also FullPrompt.
type Ask func(ctx context.Context, prompt string) error

type fullPromptKey struct{}

// FullPrompt is for use inside an Ask. If its prompt leaves something out, it returns the prompt with nothing left out.
func FullPrompt(ctx context.Context) string {
	full, _ := ctx.Value(fullPromptKey{}).(string)
	return full
}

// upTo asks with the prompt that word gives for a limit.
func (ask Ask) upTo(ctx context.Context, limit int, word func(limit int) string) error {
	prompt := word(limit)
	if full := word(math.MaxInt); full != prompt {
		ctx = context.WithValue(ctx, fullPromptKey{}, full)
	}
	return ask(ctx, prompt)
}
