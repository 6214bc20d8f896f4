package dshtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// model is the scripted model. It speaks both protocols that releases of the harness use.
type model struct {
	url     string
	mu      sync.Mutex
	scripts []*Script
}

type toolCall struct {
	id, name string
	args     Map
}

// conversation is a request to the model, in either protocol.
type conversation struct {
	system  string
	tools   json.RawMessage
	said    []string          // the user's messages
	results map[string]string // by the id of the tool call
}

func startModel(t testing.TB) *model {
	m := &model{}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	stream := streamChatCompletion
	if strings.HasSuffix(r.URL.Path, "/messages") {
		stream = streamMessage
	} else if !strings.HasSuffix(r.URL.Path, "/chat/completions") {
		http.NotFound(w, r)
		return
	}
	request, err := readConversation(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if script := m.scriptFor(request); script != nil {
		if call, more := script.advance(request); more {
			stream(w, &call)
			return
		}
	}
	stream(w, nil)
}

var scriptPrompt = regexp.MustCompile(`dshtest-script-(\d+)`)

// scriptFor finds the script that the user named last. A request with no tools only asks for the session's title.
func (m *model) scriptFor(request conversation) *Script {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, text := range slices.Backward(request.said) {
		if match := scriptPrompt.FindStringSubmatch(text); match != nil && len(request.tools) > len("null") {
			if number, err := strconv.Atoi(match[1]); err == nil && number < len(m.scripts) {
				return m.scripts[number]
			}
		}
	}
	return nil
}

// runtimeContext matches its message in each release, also when that says there is none any more.
var runtimeContext = regexp.MustCompile(`^(<system-reminder>\s*)?(Current runtime context|The following information describes your current session)`)

func (c conversation) told() string {
	told := c.system + "\n" + string(c.tools)
	for _, text := range slices.Backward(c.said) {
		if runtimeContext.MatchString(text) {
			return told + "\n" + text
		}
	}
	return told
}
