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
	"syscall"
)

type server struct {
	configure Handler                  // returns Routes
	current   atomic.Pointer[instance] // nil while there is no config in force
	detached  atomic.Pointer[[]string]

	handlers sync.WaitGroup
	retiring sync.WaitGroup
	hungUp   chan struct{} // closed at the end of input
	exiting  chan struct{} // closed when handlers have had their time to finish

	writing sync.Mutex
	out     io.Writer

	cancels sync.Map // request id to context.CancelFunc
	waiting sync.Map // id of a call to the harness to chan message
	lastID  atomic.Int64
}

func newServer(out io.Writer, configure Handler) *server {
	s := &server{out: out, configure: configure, hungUp: make(chan struct{}), exiting: make(chan struct{})}
	s.detached.Store(new([]string))
	return s
}

// serve reads until the end of input. No handler runs on this goroutine, so pings are always answered.
func (s *server) serve(in io.Reader) error {
	running.Store(s)
	ctx, cancelAll := context.WithCancel(context.Background())
	defer func() {
		cancelAll()
		close(s.hungUp)
		s.shutDown()
	}()

	s.send(message{Method: methodHello})
	lines := bufio.NewReaderSize(in, 64<<10)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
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

func (s *server) dispatch(ctx context.Context, m message) {
	switch m.Method {
	case "":
		if answer, ok := s.waiting.LoadAndDelete(m.ID); ok {
			answer.(chan message) <- m
		}
	case methodPing:
		s.send(message{Method: methodPong})
	case methodEcho:
		s.send(reply(m.ID, m.Params.Input, nil))
	case methodCancel:
		var id int64
		if json.Unmarshal(m.Params.Input, &id) == nil {
			if cancel, ok := s.cancels.Load(id); ok {
				cancel.(context.CancelFunc)()
			}
		}
	case methodDetached:
		var seams []string
		if json.Unmarshal(m.Params.Input, &seams) == nil {
			s.detached.Store(&seams)
		}
	case methodConfigure:
		s.start(ctx, m, s.replacing(s.current.Swap(nil)))
	default:
		s.start(ctx, m, s.route(m.Method))
	}
}

// route returns the handler of a method, and keeps its plugin open until that has run.
func (s *server) route(method string) Handler {
	plugin := s.current.Load()
	if plugin == nil {
		return failing(&codedError{codeUnavailable, errors.New("it has no config in force")})
	}
	handler := plugin.routes[method]
	if handler == nil {
		return failing(fmt.Errorf("the binary has no %s, so it was built from another spec", method))
	}
	plugin.requests.Add(1)
	return func(ctx context.Context, input json.RawMessage) (any, error) {
		defer plugin.requests.Done()
		return handler(ctx, input)
	}
}

func failing(err error) Handler {
	return func(context.Context, json.RawMessage) (any, error) { return nil, err }
}

func (s *server) start(ctx context.Context, m message, handler Handler) {
	from := origin{id: m.ID, session: m.Params.Session, detached: *s.detached.Load()}
	ctx, cancel := context.WithCancel(context.WithValue(ctx, originKey{}, from))
	s.cancels.Store(m.ID, cancel)
	s.handlers.Add(1)
	go func() {
		defer s.handlers.Done()
		defer s.cancels.Delete(m.ID)
		defer cancel()
		result, err := recovering(ctx, handler, m.Params.Input)
		s.send(reply(m.ID, result, err))
	}()
}

func (s *server) send(m message) {
	m.Version = "2.0"
	line, _ := json.Marshal(m) // its raw parts are valid JSON
	s.writing.Lock()
	defer s.writing.Unlock()
	// A write fails only when the harness is gone, and the end of input follows.
	_, _ = s.out.Write(append(line, '\n'))
}

// recovering runs a handler, and turns its panic into an error.
func recovering(ctx context.Context, handler Handler, input json.RawMessage) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &codedError{codePanicked, fmt.Errorf("panic: %v (at %s)", cause, panicSite())}
		}
	}()
	return handler(ctx, input)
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
