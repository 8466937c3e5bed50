package render

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"litreview/internal/testenv"
)

func browser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root otherwise
	}
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return ctx
}

func TestCitationInABrowser(t *testing.T) {
	ctx := browser(t)
	// The image and the script stand for anything that might get past the template.
	page := strings.Replace(write(t, "html", sample(same)), "</main>", `<img src="/load" alt=""><script>document.title = "ran"</script></main>`, 1)
	var loads atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/load" {
			loads.Add(1)
		}
		_, _ = w.Write([]byte(page))
	}))
	defer server.Close()
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(script, want string) {
		t.Helper()
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")")); err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", script, got, err, want)
		}
	}
	const marked = `[...document.querySelectorAll("mark")].filter(m => {
		const box = m.getBoundingClientRect()
		return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight
	}).map(m => m.textContent)`
	for _, width := range []int64{1400, 360} {
		do(chromedp.EmulateViewport(width, 740), chromedp.Navigate(server.URL))
		expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
		expect(marked, "")

		do(chromedp.Click(chromedp.CSS(".prose .citation")))
		expect(marked, sampleQuote)
		expect(`document.querySelector(":popover-open blockquote").textContent`, sampleLead+sampleQuote+sampleTail)
		expect(`getComputedStyle(document.querySelector(":popover-open mark")).backgroundColor`, "rgb(255, 233, 153)")
		expect(`document.querySelector(":popover-open .open").href.split("%20")[0]`, "https://example.org/PMC1#s3:~:text=Fever")

		do(chromedp.KeyEvent(kb.Escape))
		expect(marked, "")
		do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter)) // from the citation that was clicked
		expect(marked, "Nausea,31 (15.0),14 (6.8)")
	}
	expect(`document.title`, sample(same).Question)
	if loads.Load() > 0 {
		t.Error("the page loaded an image")
	}
}
