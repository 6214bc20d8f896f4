package testscripts

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/dshgen/dshgen/internal/expect"
	"github.com/dshgen/dshgen/runtime/dshtest"
)

var screenshots = flag.String("screenshots", "", "a folder to save screenshots of the web UI in")

// page is a tab on the real dsh web, driven by real clicks and keys.
type page struct {
	t   *testing.T
	ctx context.Context
	h   *dshtest.Harness
}

func openPage(t *testing.T, h *dshtest.Harness) page {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(expect.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.UserDataDir(h.Mkdir("browser")), chromedp.Env("HOME="+h.Mkdir("browser-home")), chromedp.WindowSize(1100, 1000),
		chromedp.Flag("lang", "en-US"), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := page{t, ctx, h}
	t.Cleanup(func() {
		if t.Failed() {
			text, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
			t.Logf("the page shows:\n%s", text)
			p.screenshot("failed-" + t.Name())
		}
		closeTab()
		closeBrowser()
	})
	p.load()
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	expect.OK(p.t, chromedp.Do(p.ctx, steps...))
}

func (p page) load() {
	p.t.Helper()
	p.do(chromedp.Navigate(address(p.h)))
	p.shows("Settings")
}

func address(h *dshtest.Harness) string {
	return fmt.Sprint("http://127.0.0.1:", h.Eval("return ctx.get('webServer').port"))
}

func (p page) eval(expression string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	expect.OK(p.t, err)
	return value
}

func (p page) shows(text string) {
	p.t.Helper()
	expect.Eventually(p.t, "the page shows "+text, func() bool { return strings.Contains(p.eval("document.body?.innerText"), text) })
}

// settles waits until an expression has a value.
func (p page) settles(expression, want string) {
	p.t.Helper()
	got := want
	defer func() {
		if got != want {
			p.t.Logf("it is %q", got)
		}
	}()
	expect.Eventually(p.t, fmt.Sprintf("%s is %q", expression, want), func() bool {
		got = p.eval(expression)
		return got == want
	})
}

func (p page) stopsShowing(text string) {
	p.t.Helper()
	p.settles(fmt.Sprintf("document.body.innerText.includes(%q)", text), "false")
}

// centre finds the last enabled element that matches a selector and holds a text, once nothing covers it.
const centre = `((selector, text) => {
	const element = [...document.querySelectorAll(selector)].findLast((e) => e.innerText.includes(text) && !e.disabled && e.offsetParent)
	element?.scrollIntoView({ block: "nearest" })
	const { x, y, width, height } = element?.getBoundingClientRect() ?? {}
	return element?.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? JSON.stringify([x + width / 2, y + height / 2]) : ""
})`

func (p page) find(selector, text string) (x, y float64) {
	p.t.Helper()
	var last string
	expect.Eventually(p.t, fmt.Sprintf("%s %q can be clicked", selector, text), func() bool {
		previous := last
		last = p.eval(fmt.Sprintf("%s(%q, %q)", centre, selector, text))
		return last != "" && last == previous
	})
	var at [2]float64
	expect.OK(p.t, json.Unmarshal([]byte(last), &at))
	return at[0], at[1]
}

func (p page) click(selector, text string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.find(selector, text)))
}

// doubleClick is a slow one: its second half comes once the page has reacted to the first.
func (p page) doubleClick(selector, text string, react func()) {
	p.t.Helper()
	x, y := p.find(selector, text)
	p.do(chromedp.MouseClickXY(x, y))
	react()
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// doubleTap is two taps that the browser counts apart. The second is dated just after the first, however slowly the page reacts.
func (p page) doubleTap(selector string, react func()) {
	p.t.Helper()
	x, y := p.find(selector, "")
	tap := func(at time.Time) {
		stamp := input.TimeSinceEpoch(float64(at.UnixMilli()) / 1000)
		for _, touch := range []input.DispatchTouchEventParams{
			{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: stamp},
			{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}, Timestamp: stamp},
		} {
			_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch)
			expect.OK(p.t, err)
		}
	}
	first := time.Now()
	tap(first)
	react()
	tap(first.Add(450 * time.Millisecond))
}

// retype replaces the text of a field.
func (p page) retype(selector, keys string) {
	p.t.Helper()
	p.click(selector, "")
	p.eval("document.activeElement.select()")
	p.press(keys)
}

// emulateNetwork is the command that every Chromium has, old or new.
var emulateNetwork = cdp.Command[network.OverrideNetworkStateParams, cdp.Empty]{Method: "Network.emulateNetworkConditions"}

func (p page) setNetwork(offline bool, latency time.Duration) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulateNetwork, network.OverrideNetworkStateParams{
		Offline: offline, Latency: float64(latency.Milliseconds()), DownloadThroughput: -1, UploadThroughput: -1,
	})
	expect.OK(p.t, err)
}

func (p page) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p page) screenshot(name string) {
	if *screenshots != "" {
		time.Sleep(500 * time.Millisecond) // for animations to end
		image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		expect.OK(p.t, err, os.WriteFile(filepath.Join(*screenshots, strings.ReplaceAll(name, "/", "-")+".png"), image, 0o666))
	}
}
