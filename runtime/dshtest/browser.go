package dshtest

import "testing"

// partVerdict is one line of dshgen check, on a part of the browser half.
type partVerdict struct {
	Part    string `json:"part"`
	Slot    string `json:"slot,omitempty"`
	Form    string `json:"form,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// proveBrowserHalf boots the web profile, and looks there for what each part needs in order to appear.
func proveBrowserHalf(t *testing.T, id string) []partVerdict {
	verdicts := []partVerdict{{Part: "page", Problem: "expected the web profile to boot with the plugin, found that it does not"}}
	t.Run("browser", func(t *testing.T) {
		h := New(t, ".")
		h.Profile = "web"
		var found []partVerdict
		h.do(&found, "inspectBrowser", Map{"plugin": id})
		verdicts = found
		for _, v := range verdicts {
			if v.Problem != "" {
				t.Errorf("%s: %s", v.Part, v.Problem)
			}
		}
	})
	return verdicts
}
