package direnv

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestEveryInputOfARunOnTheHostCanBeRead(t *testing.T) {
	inWorlds(t, func(t *testing.T, w *world) {
		var last string
		for n := range mostInputsListed + 1 {
			last = w.write(fmt.Sprintf("p/input%03d", n), "")
		}
		w.project("p", "watch_file input*\n")
		w.resolve("p")

		var prompt, full string
		rejected := errors.New("rejected")
		_, _, err := w.ReloadOnHost(t.Context(), w.query("p"), func(ctx context.Context, asked string) error {
			prompt, full = asked, FullPrompt(ctx)
			return rejected
		})
		expect.Equal(t, errors.Is(err, rejected), true)
		expect.Lacks(t, prompt, last)
		expect.Contains(t, prompt, " more")
		expect.Contains(t, full, last)
		expect.Lacks(t, full, " more")
	})
}
