package testscripts

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

const review = `{"method": "review"}`

// post asks the channel of dsh-direnv.
func (b both) post(body string, headers map[string]string) (int, string) {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodPost, address(b.Harness)+"/dshgen/direnv", strings.NewReader(body))
	expect.OK(b.t, err)
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = headers["Host"]
	response, err := http.DefaultClient.Do(request)
	expect.OK(b.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	expect.OK(b.t, err)
	return response.StatusCode, string(text)
}

func TestTheChannelAnswersOnlyItsOwnPage(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.Profile = "web"
	own := address(b.Harness)
	for _, c := range []struct {
		body    string
		headers map[string]string
		status  int
		says    string
	}{
		{review, map[string]string{"Origin": own, "Sec-Fetch-Site": "same-origin"}, 200, `"probeTimeoutMs":10000`},
		{review, map[string]string{"Origin": "http://elsewhere.test"}, 403, "own page"},
		{review, map[string]string{"Origin": "http://127.0.0.1:1"}, 403, "own page"},
		{review, map[string]string{"Origin": "null"}, 403, "own page"},
		{review, map[string]string{"Sec-Fetch-Site": "cross-site"}, 403, "own page"},
		{review, map[string]string{"Host": "localhost.rebound.test", "Origin": "http://localhost.rebound.test"}, 403, "own page"},
		{`{"method": "constructor"}`, nil, 400, "there is no method"},
		{"{", nil, 400, "JSON"},
		{strings.Repeat(" ", 1<<20) + review, nil, 400, "at most 1048576 bytes"},
	} {
		status, text := b.post(c.body, c.headers)
		expect.Equal(t, status, c.status)
		expect.Contains(t, text, c.says)
	}

	// It goes and comes with the plugin.
	for _, disabled := range []bool{true, false} {
		b.Override(direnvID, dshtest.Map{"disabled": disabled})
		_, text := b.post(review, nil)
		expect.Equal(t, strings.Contains(text, "probeTimeoutMs"), !disabled)
	}
	expect.Lines(t, b.Warnings())
}

func TestTheChannelTakesTheLoginOfLaterReleases(t *testing.T) {
	t.Parallel()
	b := withBoth(t)
	b.Profile = "web"
	b.useLaterShapes()
	for cookie, want := range map[string]int{"logged-in": 200, "logged-out": 401} {
		status, _ := b.post(review, map[string]string{"Cookie": cookie})
		expect.Equal(t, status, want)
	}
}

func TestWarningsAreOnThePageWhileTheyAreTrue(t *testing.T) {
	t.Parallel()
	// The auditor has no card and no panel.
	b := withBoth(t, "auditor")
	b.Profile = "web"
	b.Configure("auditor", dshtest.Map{"log": b.Dir + "/audit"})
	b.Install()
	expect.OK(t, os.Remove(b.binary("auditor")))
	p := b.inBrowser(t)
	const fromAuditor = `document.querySelector('[aria-label="Warnings from dsh-auditor"]')?.innerText`
	p.shows("is missing")
	expect.Contains(t, p.eval(fromAuditor), "dsh-auditor", "is missing. Until it is back")

	b.Configure(direnvID, dshtest.Map{"previewBytes": "<b>many</b>"})
	p.shows(`previewBytes: expected an integer, found "<b>many</b>"`)
	p.screenshot("warnings")
	b.Configure(direnvID, dshtest.Map{})
	p.stopsShowing("previewBytes")

	// What is dismissed stays so, though its cause recurs. Something new is shown.
	p.click(`[aria-label="Dismiss dsh-auditor"]`, "")
	p.load()
	expect.OK(t, syscall.Kill(b.sidecar(direnvID), syscall.SIGKILL))
	p.shows("It has been started again.")
	expect.Equal(t, p.eval(fromAuditor), "undefined")

	// A real page on another port gets nothing through.
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer other.Close()
	b.Eval(`globalThis[Symbol.for("dshgen.plugins")].get("direnv").channel.offer(ctx, "count", () => globalThis.count = (globalThis.count ?? 0) + 1)`)
	for _, origin := range []string{address(b.Harness), other.URL} {
		p.do(chromedp.Navigate(origin))
		p.eval(`fetch("` + address(b.Harness) + `/dshgen/direnv", { method: "POST", mode: "no-cors", body: '{"method": "count"}' }).then(() => window.sent = true)`)
		p.settles("window.sent", "true")
		expect.Equal(t, b.Eval("return count"), 1.0)
	}
}
