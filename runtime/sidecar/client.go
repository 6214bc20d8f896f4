package sidecar

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"
)

func (s *server) send(m message) {
	m.Version = "2.0"
	line, _ := json.Marshal(m) // its raw parts come from json.Marshal too
	s.writing.Lock()
	defer s.writing.Unlock()
	// A write fails only when the harness is gone, and the end of input follows.
	_, _ = s.out.Write(append(line, '\n'))
}

func (s *server) notify(method string, request any) {
	if input, err := json.Marshal(request); err == nil {
		s.send(message{Method: method, Params: params{Input: input}})
	}
}

func (s *server) call(ctx context.Context, method string, request any, during int64) (json.RawMessage, error) {
	input, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	id, answer := s.lastID.Add(1), make(chan message, 1)
	s.waiting.Store(id, answer)
	defer s.waiting.Delete(id)
	s.send(message{ID: id, Method: method, Params: params{Input: input, During: during}})
	select {
	case m := <-answer:
		if m.Error != nil {
			return nil, m.Error
		}
		return m.Result, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// relay passes on what the plugin prints to stdout, as messages.
func (s *server) relay(stray io.Reader) {
	for lines := bufio.NewReader(stray); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		s.notify(methodStdout, strings.TrimSuffix(line, "\n"))
	}
}
