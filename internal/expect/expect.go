// Package expect holds the assertions that this module's tests share.
package expect

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// Contains checks that text holds every part. Any text holds an empty one, so that is a fault in the test.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part == "" || !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, tail(text))
		}
	}
}

// Lacks checks that there is some text, and that it holds none of the parts.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	if text == "" {
		t.Errorf("want text without %q, got none at all", parts)
	}
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, tail(text))
		}
	}
}

func tail(text string) string { return text[max(0, len(text)-2000):] }

// Equal checks a value.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// OneOf checks that a value is any of several.
func OneOf[T comparable](t testing.TB, got T, wanted ...T) {
	t.Helper()
	if !slices.Contains(wanted, got) {
		t.Errorf("got %#v, want one of %#v", got, wanted)
	}
}

// Lines checks that there are as many lines as parts, and that each part is in exactly one of them.
func Lines(t testing.TB, lines []string, parts ...string) {
	t.Helper()
	ok := len(lines) == len(parts)
	for _, part := range parts {
		count := 0
		for _, line := range lines {
			if strings.Contains(line, part) {
				count++
			}
		}
		ok = ok && count == 1
	}
	if !ok {
		t.Errorf("want one line for each of %q, got:\n%s", parts, strings.Join(lines, "\n"))
	}
}

// OK ends the test if any step of its set-up failed.
func OK(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Eventually waits for a condition. The limit only keeps a broken build from hanging, and measures nothing.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(45 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
