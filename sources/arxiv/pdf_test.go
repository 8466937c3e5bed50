package arxiv

import (
	"errors"
	"net/http"
	"testing"

	"litreview/internal/fetch"
	"litreview/internal/pdf"
	"litreview/internal/pdf/pdftest"
	"litreview/sources"
)

func TestFetchFallsBackToPDF(t *testing.T) {
	const finding = "Those who drank tea in the evening slept for longer."
	file := string(pdftest.File(pdftest.Text(pdftest.Roman, 10, 60, 200, finding)))
	reader := pdf.NewReader(pdftest.CacheDir())
	defer reader.Close()
	for name, c := range map[string]struct {
		html, status int
		body         string
		want         error
	}{
		"no HTML":    {404, 200, file, nil},
		"empty HTML": {200, 200, file, nil},
		"withdrawn":  {404, 404, "<html>", sources.ErrNoFullText},
		"private":    {404, 403, "<html>", sources.ErrNoFullText},
		"not built":  {404, 500, "<html>", sources.ErrNoFullText},
		"scan":       {404, 200, string(pdftest.File("")), sources.ErrNoFullText},
		"web page":   {404, 200, "<html>", fetch.ErrBadReply},
		"cut off":    {404, 200, file[:200], pdf.ErrCutOff},
	} {
		s, requests := serve(t, func(r *http.Request) (int, string) {
			if r.URL.Path == "/pdf/2101.00001v2" {
				return c.status, c.body
			}
			return c.html, `<article class="ltx_document"></article>`
		})
		s.pdfs = reader
		got, err := s.Fetch(t.Context(), sources.Paper{IDs: sources.IDs{ArXiv: "2101.00001"}, URL: "https://arxiv.org/abs/2101.00001v2"})
		if !errors.Is(err, c.want) || requests.Load() != 2 {
			t.Errorf("%s: got %v after %d requests", name, err, requests.Load())
		}
		if err == nil && (got.URL != "https://arxiv.org/pdf/2101.00001v2" || got.Body[0].Blocks[0] != sources.Block{Text: finding, Page: 1}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
