package dshtest

import (
	"fmt"
	"slices"
	"sync"
)

// Step is one tool call by the model.
type Step struct {
	Tool   string
	Args   Map
	Before func() // runs while the harness waits for the model to make this call
}

// Script is what the model does when it is sent Prompt.
// Session.Run covers most needs. A Script serves a subagent, a browser, or dsh run by hand.
type Script struct {
	Prompt string
	number int
	steps  []Step
	done   chan struct{}

	mu      sync.Mutex
	next    int
	results []string
	told    string
}

// Script teaches the model a sequence of tool calls.
func (h *Harness) Script(steps ...Step) *Script {
	h.model.mu.Lock()
	defer h.model.mu.Unlock()
	number := len(h.model.scripts)
	script := &Script{Prompt: fmt.Sprintf("Play dshtest-script-%d.", number), number: number, steps: steps, done: make(chan struct{})}
	h.model.scripts = append(h.model.scripts, script)
	return script
}

// Done is closed once the model has seen the result of the last step.
func (s *Script) Done() <-chan struct{} { return s.done }

// Results returns the results that the model has seen so far.
func (s *Script) Results() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.results)
}

// Told returns the system prompt, tools and runtime context of the model's latest request.
func (s *Script) Told() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.told
}

func (s *Script) callID(step int) string { return fmt.Sprintf("call_%d_%d", s.number, step) }

// advance takes in a request, and returns the call to make next, or false at the end.
func (s *Script) advance(request conversation) (call toolCall, more bool) {
	s.mu.Lock()
	s.told = request.told()
	// The position comes from the conversation, so a request that the harness retries gets the same answer.
	if result, seen := request.results[s.callID(s.next)]; seen && s.next < len(s.steps) {
		s.results = append(s.results, result)
		s.next++
	}
	next := s.next
	if next == len(s.steps) {
		select {
		case <-s.done:
		default:
			close(s.done)
		}
		s.mu.Unlock()
		return call, false
	}
	s.mu.Unlock()

	step := s.steps[next]
	if step.Before != nil {
		step.Before()
	}
	return toolCall{id: s.callID(next), name: step.Tool, args: step.Args}, true
}
