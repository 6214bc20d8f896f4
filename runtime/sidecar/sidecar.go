// Package sidecar is the Go end of a plugin's bridge to the harness.
// Generated code calls it; a plugin's author has no need to.
package sidecar

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// Handler answers one method.
type Handler func(ctx context.Context, input json.RawMessage) (any, error)

// Routes maps each method to its handler.
type Routes map[string]Handler

// Main serves the harness until it hangs up, and then exits.
// It calls configure at the start and after each change of config, and routes later calls to the result.
func Main[Config any](name string, configure func(Config) (Routes, error)) {
	if len(os.Args) != 2 || os.Args[1] != "serve" {
		fmt.Fprintf(os.Stderr, "This is the Go half of the DeepSeek Harness plugin %s, and the harness starts it.\n"+
			"To use it, install the package that dshgen build writes: dsh plugin --profile web add PACKAGE.tgz\n", name)
		os.Exit(2)
	}
	dieWithParent()
	wire, stray, err := claimStdout()
	if err == nil {
		s := newServer(wire, Asked(func(_ context.Context, config Config) (Routes, error) { return configure(config) }))
		go s.relay(stray)
		err = s.serve(polledStdin())
	}
	if err != nil {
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

// Call asks the harness for something on behalf of the request that ctx belongs to, and waits for the answer.
func Call[Reply any](ctx context.Context, method string, request any) (Reply, error) {
	var reply Reply
	serving, ok := ctx.Value(servingKey{}).(*serving)
	if !ok {
		return reply, fmt.Errorf("%s needs the context that the plugin's method was given", method)
	}
	if serving.Blocking {
		return reply, errors.New(method + " cannot be called from a synchronous seam, since the harness is blocked on that")
	}
	result, err := serving.server.call(ctx, method, request, serving.id)
	if err == nil {
		err = json.Unmarshal(result, &reply)
	}
	return reply, err
}

// Notify tells the harness something, without waiting. It needs no request, and does nothing before Main.
func Notify(method string, request any) {
	if s := running.Load(); s != nil {
		s.notify(method, request)
	}
}

// Detached lists the plugin's seams that were not working when the request of ctx was made.
func Detached(ctx context.Context) []string {
	if serving, ok := ctx.Value(servingKey{}).(*serving); ok {
		return serving.Detached
	}
	return nil
}
