package dshtest

import "fmt"

// Session is one conversation with the scripted model.
type Session struct {
	ID, Workspace string
	h             *Harness
	terminal      bool
}

// SessionOption changes how a session is opened.
type SessionOption func(*Session)

// In opens the session in a folder. By default each session gets a new one.
func In(workspace string) SessionOption { return func(s *Session) { s.Workspace = workspace } }

// WithTerminal gives the session a bash tool that keeps one shell open, as the harness's Minimal mode does.
func WithTerminal() SessionOption { return func(s *Session) { s.terminal = true } }

// NewSession opens a session, starting the harness if need be.
func (h *Harness) NewSession(options ...SessionOption) *Session {
	h.t.Helper()
	h.mu.Lock()
	h.sessions++
	s := &Session{ID: fmt.Sprintf("session-%d", h.sessions), h: h}
	h.mu.Unlock()
	s.Workspace = s.ID
	for _, option := range options {
		option(s)
	}
	s.Workspace = h.Mkdir(s.Workspace)
	s.do(nil, "open", Map{"cwd": s.Workspace, "terminal": s.terminal})
	return s
}

// Resume opens the session again from its log, after the harness was stopped.
func (s *Session) Resume() {
	s.h.t.Helper()
	s.do(nil, "open", Map{"resume": true, "terminal": s.terminal})
}

// Run plays one turn in which the model makes the steps' tool calls, and returns the result that it saw for each.
func (s *Session) Run(steps ...Step) []string {
	s.h.t.Helper()
	return s.play(s.h.Script(steps...)).Results()
}

// Call plays a turn with one tool call, and returns the result that the model saw.
func (s *Session) Call(tool string, args Map) string {
	s.h.t.Helper()
	results := s.Run(Step{Tool: tool, Args: args})
	if len(results) == 0 {
		s.h.t.Fatalf("the turn ended before the model saw the result of %s", tool)
	}
	return results[0]
}

// Bash plays a turn that runs a command, and returns the result that the model saw.
func (s *Session) Bash(command string) string {
	s.h.t.Helper()
	return s.Call("bash", Map{"command": command, "description": "Run a test command"})
}

// Prompt plays a turn with no tool call, and returns what the model was told:
// the system prompt, the tools as JSON, and the latest runtime context.
func (s *Session) Prompt() string {
	s.h.t.Helper()
	return s.play(s.h.Script()).Told()
}

// Command runs a slash command, such as "/permission read-only", and returns its text and whether it succeeded.
func (s *Session) Command(line string) (text string, ok bool) {
	s.h.t.Helper()
	var result struct{ Kind, Text string }
	s.do(&result, "command", Map{"line": line})
	return result.Text, result.Kind == "success"
}

// SetPreset picks a permission preset, as the picker does.
func (s *Session) SetPreset(name string) {
	s.h.t.Helper()
	if text, ok := s.Command("/permission " + name); !ok {
		s.h.t.Fatalf("picking the preset %s: %s", name, text)
	}
}

// Cancel stops the running turn, as the user's stop button does.
func (s *Session) Cancel() {
	s.h.t.Helper()
	s.do(nil, "cancel", Map{})
}

func (s *Session) play(script *Script) *Script {
	s.h.t.Helper()
	s.do(nil, "turn", Map{"text": script.Prompt})
	return script
}

func (s *Session) do(result any, order string, args Map) {
	s.h.t.Helper()
	args["session"] = s.ID
	s.h.do(result, order, args)
}
