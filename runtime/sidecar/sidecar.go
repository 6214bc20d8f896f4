// Package sidecar is the Go end of a plugin's bridge to the harness.
// Generated code calls it; a plugin's author has no need to.
package sidecar

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// Handler answers one method.
type Handler func(ctx context.Context, input json.RawMessage) (any, error)

// Routes maps each method to its handler.
type Routes map[string]Handler

// routeClose is the one route that the sidecar calls by itself.
const routeClose = "$close"

// Closing returns the routes, and has their plugin closed when they are replaced and at exit, if it is an io.Closer.
func (r Routes) Closing(plugin any) Routes {
	if closer, ok := plugin.(io.Closer); ok {
		r[routeClose] = func(context.Context, json.RawMessage) (any, error) { return nil, closer.Close() }
	}
	return r
}

// Main serves the harness until it hangs up, and then exits.
// It calls configure at the start and after each change of config, and routes later calls to the result.
func Main[Config any](name string, configure func(Config) (Routes, error)) {
	if !startedByHarness() {
		fmt.Fprintf(os.Stderr, "This is the Go half of the DeepSeek Harness plugin %s, and the harness starts it.\n"+
			"To use it, install the package that dshgen build writes: dsh plugin --profile web add PACKAGE.tgz\n", name)
		os.Exit(2)
	}
	wire := openWire()
	s := newServer(wire, Asked(func(_ context.Context, config Config) (Routes, error) { return configure(config) }))
	if err := s.serve(wire); err != nil {
		fmt.Fprintf(os.Stderr, "[%s] %v\n", name, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Asked adapts a method that takes a request and gives a reply.
func Asked[Request, Reply any](method func(context.Context, Request) (Reply, error)) Handler {
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		var request Request
		if err := json.Unmarshal(input, &request); err != nil {
			return nil, fmt.Errorf("decoding the request: %w", err)
		}
		return method(ctx, request)
	}
}

// Told adapts a method that gives no reply.
func Told[Request any](method func(context.Context, Request) error) Handler {
	return Asked(func(ctx context.Context, request Request) (any, error) { return nil, method(ctx, request) })
}

// Invoked adapts a tool or a command.
func Invoked[Session, Args any](method func(context.Context, Session, Args) (string, error)) Handler {
	type invocation struct {
		Session Session `json:"session"`
		Args    Args    `json:"args"`
	}
	return Asked(func(ctx context.Context, call invocation) (string, error) {
		return method(ctx, call.Session, call.Args)
	})
}
