package sidecar

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

const (
	// handoverGrace is how long a new config waits for the plugin before it to be closed, and so to free its ports and locks.
	handoverGrace = time.Second
	// exitGrace is how long handlers get to finish once the harness has hung up.
	exitGrace = time.Second
	// closeGrace matters only if the harness has died. One that lives kills the process sooner.
	closeGrace = 5 * time.Second
)

// instance is the plugin that one config made.
type instance struct {
	routes   Routes
	requests sync.WaitGroup
}

// replacing returns the handler of a $configure. A null config closes the plugin, and makes no other.
// The harness sends one at a time, and no request meanwhile.
func (s *server) replacing(previous *instance) Handler {
	closed := s.retire(previous)
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		waitAtMost(handoverGrace, closed)
		if string(input) == "null" {
			return nil, nil
		}
		routes, err := s.configure(ctx, input)
		if err != nil {
			return nil, err
		}
		s.current.Store(&instance{routes: routes.(Routes)})
		return nil, nil
	}
}

// retire closes a plugin once its last request has ended. The channel is closed when that is done.
func (s *server) retire(old *instance) <-chan struct{} {
	closed := make(chan struct{})
	if old == nil || old.routes[routeClose] == nil {
		close(closed)
		return closed
	}
	s.retiring.Add(1)
	go func() {
		defer s.retiring.Done()
		defer close(closed)
		select {
		case <-finished(&old.requests):
		case <-s.exiting:
		}
		if _, err := recovering(context.Background(), old.routes[routeClose], nil); err != nil {
			s.notify(methodWarn, fmt.Sprintf("closing it failed: %v.", err))
		}
	}()
	return closed
}

// shutDown closes every plugin that is still open, even one with a request that will not end.
func (s *server) shutDown() {
	waitAtMost(exitGrace, finished(&s.handlers))
	close(s.exiting)
	s.retire(s.current.Swap(nil))
	waitAtMost(closeGrace, finished(&s.retiring))
}

func finished(group *sync.WaitGroup) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	return done
}

func waitAtMost(limit time.Duration, done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
