package sidecar

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The wire carries JSON-RPC 2.0, one message to a line. Methods that start with $ belong to the bridge itself.
const (
	methodHello     = "$hello"
	methodPing      = "$ping"
	methodPong      = "$pong"
	methodEcho      = "$echo"
	methodWarn      = "$warn"
	methodDetached  = "$detached"
	methodConfigure = "$configure"
	methodCancel    = "$cancel"
)

const (
	codeFailed      = -32000
	codePanicked    = -32001
	codeUnavailable = -32002 // the user has been told why already
)

// message is a request if it has a method and an id, a notification if only a method, and otherwise a reply.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      int64           `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  params          `json:"params,omitzero"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *wireError      `json:"error,omitempty"`
}

type params struct {
	Input   json.RawMessage `json:"input,omitempty"`
	Session string          `json:"session,omitempty"` // the id of the session that it is for
	During  int64           `json:"during,omitempty"`  // in a call to the harness: the request whose context it was made with
}

type wireError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *wireError) Error() string { return e.Message }

func decode(line []byte) (message, error) {
	var m message
	if err := json.Unmarshal(line, &m); err != nil {
		return m, fmt.Errorf("unreadable message from the harness: %w", err)
	}
	if m.Version != "2.0" || (m.Method == "" && m.ID == 0) {
		return m, errors.New("the harness sent a line that is not JSON-RPC")
	}
	return m, nil
}

func reply(id int64, result any, err error) message {
	m := message{ID: id}
	if err == nil {
		m.Result, err = json.Marshal(result)
	}
	if err != nil {
		m.Error = &wireError{codeFailed, err.Error()}
		if coded := (*codedError)(nil); errors.As(err, &coded) {
			m.Error.Code = coded.code
		}
	}
	return m
}

// codedError is a failure of the sidecar itself, as opposed to an error that a handler returned.
type codedError struct {
	code int
	error
}
