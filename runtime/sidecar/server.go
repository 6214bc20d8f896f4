package sidecar

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// exitGrace is how long handlers get to finish once the harness has hung up.
const exitGrace = time.Second

var running atomic.Pointer[server]

type server struct {
	configure Handler // returns Routes
	handlers  sync.WaitGroup

	// Only the reading goroutine touches these two.
	config *configuration
	queues map[string]chan struct{} // closed when the last ordered request of a method is done

	writing sync.Mutex
	out     io.Writer

	cancels sync.Map // request id to context.CancelFunc
	waiting sync.Map // id of a call to the harness to chan message
	lastID  atomic.Int64
}

// configuration is the outcome of one $configure. The requests that follow it on the wire wait for it.
type configuration struct {
	done   chan struct{}
	routes Routes // nil if the config was refused
}

// serving is the request that a context belongs to.
type serving struct {
	params
	id     int64
	server *server
}

type servingKey struct{}

func newServer(out io.Writer, configure Handler) *server {
	unconfigured := &configuration{done: make(chan struct{})}
	close(unconfigured.done)
	return &server{out: out, configure: configure, config: unconfigured, queues: map[string]chan struct{}{}}
}

// serve reads until the end of input. No handler runs on this goroutine, so pings are always answered.
func (s *server) serve(in io.Reader) error {
	running.Store(s)
	ctx, hangUp := context.WithCancel(context.Background())
	defer s.awaitHandlers()
	defer hangUp()

	s.send(message{Method: methodHello})
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		m, err := decode(line)
		if err != nil {
			return err
		}
		s.dispatch(ctx, m)
	}
}

func (s *server) awaitHandlers() {
	done := make(chan struct{})
	go func() {
		s.handlers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(exitGrace):
	}
}

func (s *server) dispatch(ctx context.Context, m message) {
	switch m.Method {
	case methodPing:
		s.send(message{Method: methodPong})
	case methodCancel:
		var id int64
		if json.Unmarshal(m.Params.Input, &id) == nil {
			if cancel, ok := s.cancels.Load(id); ok {
				cancel.(context.CancelFunc)()
			}
		}
	case "":
		if answer, ok := s.waiting.LoadAndDelete(m.ID); ok {
			answer.(chan message) <- m
		}
	case methodConfigure:
		s.start(ctx, m, s.reconfiguring())
	default:
		handler := s.config.route(m.Method)
		if m.Params.Ordered {
			handler = s.queued(m.Method, handler)
		}
		s.start(ctx, m, handler)
	}
}

func (s *server) reconfiguring() Handler {
	previous, next := s.config, &configuration{done: make(chan struct{})}
	s.config = next
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		defer close(next.done)
		<-previous.done
		routes, err := s.configure(ctx, input)
		if err == nil {
			next.routes = routes.(Routes)
		}
		return nil, err
	}
}

func (c *configuration) route(method string) Handler {
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		if <-c.done; c.routes == nil {
			return nil, &codedError{codeUnavailable, errors.New("its config was not accepted")}
		}
		if handler := c.routes[method]; handler != nil {
			return handler(ctx, input)
		}
		return nil, fmt.Errorf("the binary has no %s, so it was built from another spec", method)
	}
}

func (s *server) queued(method string, handler Handler) Handler {
	previous, done := s.queues[method], make(chan struct{})
	s.queues[method] = done
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		defer close(done)
		if previous != nil {
			<-previous
		}
		// The last events of a run are sent just before the harness hangs up.
		return handler(context.WithoutCancel(ctx), input)
	}
}

func (s *server) start(ctx context.Context, m message, handler Handler) {
	ctx, cancel := context.WithCancel(context.WithValue(ctx, servingKey{}, &serving{m.Params, m.ID, s}))
	s.cancels.Store(m.ID, cancel)
	s.handlers.Add(1)
	go func() {
		defer s.handlers.Done()
		defer s.cancels.Delete(m.ID)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil {
				s.send(reply(m.ID, nil, &codedError{codePanicked, fmt.Errorf("panic: %v (at %s)", cause, panicSite())}))
			}
		}()
		result, err := handler(ctx, m.Params.Input)
		s.send(reply(m.ID, result, err))
	}()
}

// panicSite names the line that panicked. It must be called by the deferred function that recovered.
func panicSite() string {
	const thisAndTheDeferred = 3
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(thisAndTheDeferred, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.Contains(frame.Function, "runtime.") {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
