package approval

import (
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestPreview(t *testing.T) {
	for _, c := range []struct {
		content string
		limit   int
		want    string
	}{
		{"a\n\n\tb\r\n", 99, "    1 │ a\n    2 │ \n    3 │ ⇥b<U+000D>"},
		{"\xff\u2028\u00a0\u3164\ufe0f é", 99, "    1 │ <0xFF><U+2028><U+00A0><U+3164><U+FE0F> é"},
		{"aé\nb", 2, "(cut short: the last 4 bytes are not shown)\n    1 │ a"},
		{"abc", 0, "(cut short: the last 3 bytes are not shown)"},
	} {
		got, _ := Preview([]byte(c.content), c.limit)
		expect.Equal(t, got, c.want)
	}
}

func TestOnlyAllowedOnceProceeds(t *testing.T) {
	for _, outcome := range []string{"allowed-once", "allowed", "rejected", "cancelled", "unavailable", ""} {
		expect.Equal(t, Check(outcome, false) == nil, outcome == "allowed-once")
		expect.Contains(t, Check(outcome, true).Error(), "policy forbids")
	}
}
