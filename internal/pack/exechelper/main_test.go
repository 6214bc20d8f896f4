package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/dshgen/dshgen/internal/expect"
)

func TestUnpack(t *testing.T) {
	environ := []string{
		"KEPT=1", "CHANGED=old", "GONE=1", "BOTH=old",
		"DSH_SET_CHANGED=a=b", "DSH_UNSET_GONE=", "DSH_UNSET_BOTH=", "DSH_SET_BOTH=set", "DSH_SET_EMPTY=",
		"DSH_MORE_2_LONG=c", "DSH_SET_LONG=a", "DSH_MORE_1_LONG=b",
	}
	expect.Equal(t, strings.Join(slices.Sorted(slices.Values(unpack(environ))), " "), "BOTH=set CHANGED=a=b EMPTY= KEPT=1 LONG=abc")
}
