package diag

import (
	"strings"
	"testing"
)

func TestALongLineIsNotQuotedWithoutEnd(t *testing.T) {
	var found List
	line := strings.Repeat("x", 1<<20)
	for column := range 100 {
		found.Errorf(Pos{File: "f", Line: 1, Column: column + 1, Source: line}, "code", "a fault")
	}
	var out strings.Builder
	err := found.Print(&out, JSON)
	if faults, quotes := strings.Count(out.String(), "a fault"), strings.Count(out.String(), `"source"`); err != nil || faults != 100 || quotes != 4 {
		t.Errorf("%d faults, %d quotes, %v", faults, quotes, err)
	}
}
