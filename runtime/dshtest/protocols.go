package dshtest

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const finalText = "done"

// blocks is a message's content, which both protocols write as a string or as a list.
type blocks []block

type block struct {
	Text      string `json:"text"`
	ToolUseID string `json:"tool_use_id"`
	Content   blocks `json:"content"`
}

func (b *blocks) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*b = blocks{{Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(b))
}

func (b blocks) text() string {
	texts := make([]string, len(b))
	for i, block := range b {
		texts[i] = block.Text
	}
	return strings.Join(texts, "\n")
}

func readConversation(body io.Reader) (conversation, error) {
	var request struct {
		System   blocks
		Tools    json.RawMessage
		Messages []struct {
			Role       string
			Content    blocks
			ToolCallID string `json:"tool_call_id"`
		}
	}
	err := json.NewDecoder(body).Decode(&request)
	c := conversation{system: request.System.text(), tools: request.Tools, results: map[string]string{}}
	for _, message := range request.Messages {
		switch message.Role {
		case "system":
			c.system += message.Content.text()
		case "tool":
			c.results[message.ToolCallID] = message.Content.text()
		case "user":
			for _, block := range message.Content {
				if block.ToolUseID != "" {
					c.results[block.ToolUseID] = block.Content.text()
				} else {
					c.said = append(c.said, block.Text)
				}
			}
		}
	}
	return c, err
}

// streamChatCompletion answers POST /chat/completions with a tool call, or with the final text if call is nil.
func streamChatCompletion(w io.Writer, call *toolCall) {
	delta, finish := Map{"role": "assistant", "content": finalText}, "stop"
	if call != nil {
		function := Map{"name": call.name, "arguments": call.arguments()}
		delta = Map{"role": "assistant", "tool_calls": []Map{{"index": 0, "id": call.id, "type": "function", "function": function}}}
		finish = "tool_calls"
	}
	for _, choice := range []Map{{"index": 0, "delta": delta}, {"index": 0, "delta": Map{}, "finish_reason": finish}} {
		fmt.Fprintf(w, "data: %s\n\n", marshal(Map{"id": "scripted", "choices": []Map{choice}}))
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// streamMessage does the same for POST /v1/messages.
func streamMessage(w io.Writer, call *toolCall) {
	start, delta, stop := Map{"type": "text", "text": ""}, Map{"type": "text_delta", "text": finalText}, "end_turn"
	if call != nil {
		start = Map{"type": "tool_use", "id": call.id, "name": call.name, "input": Map{}}
		delta, stop = Map{"type": "input_json_delta", "partial_json": call.arguments()}, "tool_use"
	}
	usage := Map{"input_tokens": 1, "output_tokens": 1}
	for _, event := range []Map{
		{"type": "message_start", "message": Map{"id": "scripted", "type": "message", "role": "assistant", "model": "scripted", "content": []Map{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": start},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": Map{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], marshal(event))
	}
}

func (c *toolCall) arguments() string {
	if c.args == nil {
		return "{}"
	}
	return marshal(c.args)
}

func marshal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("dshtest: a step's arguments are not JSON: %v", err))
	}
	return string(text)
}
