package sidecar

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

// wire plays the harness's end.
type wire struct {
	t   *testing.T
	in  *io.PipeWriter
	out *bufio.Scanner
}

func connect(t *testing.T, configure func(config string) (Routes, error)) wire {
	requests, in := io.Pipe()
	out, replies := io.Pipe()
	s := newServer(replies, Asked(func(_ context.Context, config string) (Routes, error) { return configure(config) }))
	go func() { _ = replies.CloseWithError(s.serve(requests)) }()
	t.Cleanup(func() { _ = in.Close() })
	w := wire{t, in, bufio.NewScanner(out)}
	w.expect(`"method":"$hello"`)
	return w
}

func (w wire) send(fields string) { fmt.Fprintf(w.in, `{"jsonrpc":"2.0",%s}`+"\n", fields) }

func (w wire) next() string {
	w.out.Scan()
	return w.out.Text()
}

func (w wire) expect(parts ...string) {
	w.t.Helper()
	expect.Contains(w.t, w.next(), parts...)
}

func serveRoutes(t *testing.T, routes Routes) wire {
	w := connect(t, func(string) (Routes, error) { return routes, nil })
	w.send(`"id":1,"method":"$configure","params":{"input":""}`)
	w.expect(`"id":1,"result":null`)
	return w
}

func TestPanicsCancellationAndCallbacks(t *testing.T) {
	w := serveRoutes(t, Routes{
		"panic": Told(func(_ context.Context, list []int) error { return errors.New(string(rune(list[1]))) }),
		"wait":  Told(func(ctx context.Context, _ any) error { <-ctx.Done(); return ctx.Err() }),
		"relay": Asked(func(ctx context.Context, text string) (string, error) { return Call[string](ctx, "ask", text) }),
	})
	w.send(`"id":2,"method":"panic","params":{"input":[]}`)
	w.expect(`"code":-32001`, "index out of range", "server_test.go:")

	w.send(`"id":3,"method":"wait","params":{"input":null}`)
	w.send(`"method":"$cancel","params":{"input":3}`)
	w.expect(`"id":3`, "context canceled")

	w.send(`"id":4,"method":"relay","params":{"input":"question"}`)
	w.expect(`"id":1,"method":"ask","params":{"input":"question","during":4}`)
	w.send(`"id":1,"result":"answer"`)
	w.expect(`"id":4,"result":"answer"`)
}

func TestAnyGoroutineCanCallTheHarness(t *testing.T) {
	kept := make(chan context.Context, 1)
	w := serveRoutes(t, Routes{"keep": Told(func(ctx context.Context, _ any) error { kept <- context.WithoutCancel(ctx); return nil })})
	w.send(`"method":"$detached","params":{"input":["then"]}`)
	w.send(`"id":2,"method":"keep","params":{"input":null,"session":"s1"}`)
	w.expect(`"id":2,"result":null`)
	w.send(`"method":"$detached","params":{"input":["now"]}`)
	w.send(`"id":3,"method":"$echo","params":{"input":"sync"}`)
	w.expect(`"id":3,"result":"sync"`)

	answers := make(chan string)
	ask := func(ctx context.Context) {
		answer, err := Call[string](ctx, "ask", "question")
		answers <- fmt.Sprint(answer, " ", err, " ", Detached(ctx))
	}
	go ask(<-kept)
	w.expect(`"id":1,"method":"ask","params":{"input":"question","session":"s1","during":2}`)
	w.send(`"id":1,"result":"late"`)
	expect.Equal(t, <-answers, "late <nil> [then]")

	go ask(context.Background())
	w.expect(`"id":2,"method":"ask","params":{"input":"question"}`)
	expect.OK(t, w.in.Close())
	expect.Equal(t, <-answers, " the harness is unloading the plugin [now]")
}

type closer func() error

func (c closer) Close() error { return c() }

func TestAPluginIsClosedOnceNothingUsesIt(t *testing.T) {
	life, release := make(chan string, 20), make(chan struct{})
	w := connect(t, func(config string) (Routes, error) {
		if config == "bad" {
			return nil, errors.New("no good")
		}
		life <- "open " + config
		hold := Told(func(context.Context, any) error { <-release; life <- "done " + config; return nil })
		stick := Told(func(context.Context, any) error { select {} })
		return Routes{"hold": hold, "stick": stick}.Closing(closer(func() error {
			life <- "close " + config
			return map[string]error{"c": errors.New("disk full")}[config]
		})), nil
	})
	configure := func(config string, replies ...string) {
		t.Helper()
		w.send(`"id":1,"method":"$configure","params":{"input":` + config + `}`)
		for _, reply := range replies {
			w.expect(reply)
		}
	}
	happened := func(events ...string) {
		t.Helper()
		for _, event := range events {
			expect.Equal(t, <-life, event)
		}
	}

	// An idle plugin is closed first, so that the next can have its port.
	configure(`"a"`, `"result":null`)
	configure(`"b"`, `"result":null`)
	happened("open a", "close a", "open b")

	// A busy one does not hold up the next, and is closed when it is done.
	w.send(`"id":2,"method":"hold","params":{"input":null}`)
	configure(`"c"`, `"id":1,"result":null`)
	close(release)
	w.expect(`"id":2,"result":null`)
	happened("open c", "done b", "close b")

	// A config that is refused, or none, leaves no plugin.
	configure(`"bad"`, "closing it failed: disk full", "no good")
	w.send(`"id":3,"method":"hold","params":{"input":null}`)
	w.expect(`"code":-32002`)
	configure(`"d"`, `"result":null`)
	configure("null", `"result":null`)
	happened("close c", "open d", "close d")

	// At exit, a request that never ends does not keep it open.
	configure(`"e"`, `"result":null`)
	w.send(`"id":4,"method":"stick","params":{"input":null}`)
	expect.OK(t, w.in.Close())
	happened("open e", "close e")
	expect.Equal(t, w.out.Scan(), false)
	expect.Equal(t, len(life), 0)
}

// Whatever arrives, the server ends without a panic, and writes nothing but messages.
func FuzzWire(f *testing.F) {
	for _, seed := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"$configure","params":{"input":{}}}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"echo","params":{"input":[1]}}`,
		`{"jsonrpc":"2.0","method":"$cancel","params":{"input":"x"}}`, `{"jsonrpc":"2.0","id":9,"error":{}}`, `{"jsonrpc":"2.0","method":"$configure"}`, `[]`, "\xff",
	} {
		f.Add([]byte(seed + "\n"))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var output bytes.Buffer
		echo := Asked(func(_ context.Context, request any) (any, error) { return request, nil })
		s := newServer(&output, Asked(func(context.Context, map[string]any) (Routes, error) { return Routes{"echo": echo}, nil }))
		_ = s.serve(bytes.NewReader(input))
		s.handlers.Wait()
		for line := range bytes.Lines(output.Bytes()) {
			if !json.Valid(line) || bytes.Contains(line, []byte(`"code":-32001,"message":"panic`)) {
				t.Fatalf("wrote %s", line)
			}
		}
	})
}
