package sidecar

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
)

// running is the server of this process, for the calls that are made outside any request.
var running atomic.Pointer[server]

var errHungUp = errors.New("the harness is unloading the plugin")

// origin is the request that a context comes from.
type origin struct {
	id       int64
	session  string
	detached []string
}

type originKey struct{}

// Call asks the harness for something, and waits for the answer. Any goroutine may do so.
// If ctx comes from a request, the call is made for that request's session.
func Call[Reply any](ctx context.Context, method string, request any) (Reply, error) {
	var reply Reply
	s := running.Load()
	if s == nil {
		return reply, fmt.Errorf("%s cannot be called before Serve", method)
	}
	result, err := s.call(ctx, method, request)
	if err == nil {
		err = json.Unmarshal(result, &reply)
	}
	return reply, err
}

// Notify tells the harness something, without waiting. It does nothing before Main.
func Notify(method string, request any) {
	if s := running.Load(); s != nil {
		s.notify(method, request)
	}
}

// Detached lists the plugin's seams that were not working when the request of ctx was made, or else that are not now.
func Detached(ctx context.Context) []string {
	if from, ok := ctx.Value(originKey{}).(origin); ok {
		return from.detached
	}
	if s := running.Load(); s != nil {
		return *s.detached.Load()
	}
	return nil
}

func (s *server) notify(method string, request any) {
	if input, err := json.Marshal(request); err == nil {
		s.send(message{Method: method, Params: params{Input: input}})
	}
}

func (s *server) call(ctx context.Context, method string, request any) (json.RawMessage, error) {
	input, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	id, answer := s.lastID.Add(1), make(chan message, 1)
	s.waiting.Store(id, answer)
	defer s.waiting.Delete(id)

	from, _ := ctx.Value(originKey{}).(origin)
	s.send(message{ID: id, Method: method, Params: params{Input: input, During: from.id, Session: from.session}})
	select {
	case m := <-answer:
		if m.Error != nil {
			return nil, m.Error
		}
		return m.Result, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-s.hungUp:
		return nil, errHungUp
	}
}
