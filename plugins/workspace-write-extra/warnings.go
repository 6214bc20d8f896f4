package main

import (
	"slices"
	"sync"
)

// warnings keeps what the page says in step with a disk that changes.
type warnings struct {
	host Host

	mu    sync.Mutex
	shown map[string][]string // by topic
}

func newWarnings(host Host) *warnings {
	return &warnings{host: host, shown: map[string][]string{}}
}

// set gives all the warnings on a topic that are true now, and withdraws the earlier ones.
func (w *warnings) set(topic string, texts ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, text := range w.shown[topic] {
		if !slices.Contains(texts, text) {
			w.host.WithdrawWarning(WithdrawWarningRequest{Text: text})
		}
	}
	for _, text := range texts {
		w.host.Warn(WarnRequest{Text: text})
	}
	w.shown[topic] = texts
}
