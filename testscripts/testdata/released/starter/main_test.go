package main

import (
	"context"
	"testing"

	"dsh-hello/internal/dshgen/dshtest"
)

func TestGreet(t *testing.T) {
	got, err := greeter{DefaultConfig()}.GreetTool(context.Background(), Session{}, GreetArgs{Name: "Ada"})
	if got != "Hello, Ada!" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

// This runs the real harness with a scripted model. It needs no API key, and skips if no harness is installed.
func TestGreetInTheHarness(t *testing.T) {
	h := dshtest.New(t, ".")
	h.Configure("hello", dshtest.Map{"greeting": "Welcome"})

	if got := h.NewSession().Call("greet", dshtest.Map{"name": "Ada"}); got != "Welcome, Ada!" {
		t.Errorf("the model saw %q", got)
	}
}
