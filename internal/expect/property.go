package expect

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property on a fixed sequence of inputs. Pass -rapid.seed to try another.
func Property(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		OK(t, flag.Set("rapid.seed", "1"))
	}
	OK(t, flag.Set("rapid.checks", strconv.Itoa(checks)), flag.Set("rapid.nofailfile", "true"))
	rapid.Check(t, property)
}
