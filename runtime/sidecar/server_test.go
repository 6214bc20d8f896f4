package sidecar

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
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

func TestARequestWaitsForTheConfigBeforeIt(t *testing.T) {
	release := make(chan struct{})
	w := connect(t, func(config string) (Routes, error) {
		if <-release; config == "bad" {
			return nil, errors.New("no good")
		}
		return Routes{"which": Asked(func(context.Context, any) (string, error) { return config, nil })}, nil
	})
	for i, config := range []string{"first", "bad", "third"} {
		w.send(fmt.Sprintf(`"id":%d1,"method":"$configure","params":{"input":%q}`, i+1, config))
		w.send(fmt.Sprintf(`"id":%d2,"method":"which","params":{"input":null}`, i+1))
	}
	w.send(`"method":"$ping"`)
	w.expect("$pong")

	close(release)
	var replies string
	for range 6 {
		replies += w.next()
	}
	expect.Contains(t, replies, `"id":12,"result":"first"`, `"id":21,"error":{"code":-32000,"message":"no good"`, `"id":22,"error":{"code":-32002`, `"id":32,"result":"third"`)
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

	w.send(`"id":5,"method":"relay","params":{"input":"","blocking":true}`)
	w.expect(`"id":5`, "cannot be called from a synchronous seam")
}

func TestOrderedRequestsKeepTheirOrder(t *testing.T) {
	var seen []int
	w := serveRoutes(t, Routes{"event": Told(func(_ context.Context, n int) error { seen = append(seen, n); return nil })})
	for n := range 200 {
		w.send(fmt.Sprintf(`"id":%d,"method":"event","params":{"input":%d,"ordered":true}`, n+2, n))
	}
	for range 200 {
		w.next()
	}
	expect.Equal(t, len(seen) == 200 && slices.IsSorted(seen), true)
}

// Whatever arrives, the server ends without a panic, and writes nothing but messages.
func FuzzWire(f *testing.F) {
	for _, seed := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"$configure","params":{"input":{}}}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"echo","params":{"input":[1],"ordered":true}}`,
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
