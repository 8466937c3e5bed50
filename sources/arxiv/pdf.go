package arxiv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"slices"

	"litreview/internal/fetch"
	"litreview/internal/pdf"
	"litreview/sources"
)

// fetchPDF reads the PDF of a paper, whose id may end in a version.
func (s *Source) fetchPDF(ctx context.Context, id string) (sources.Paper, error) {
	var data []byte
	err := s.pages.Get(ctx, fetch.Request{
		Path:        "pdf/" + id,
		Accept:      "application/pdf",
		FinalStatus: http.StatusInternalServerError,
		Read: func(body []byte) error {
			if isThrottleText(body) {
				return fetch.Throttled(throttleText)
			}
			if !bytes.HasPrefix(body, []byte("%PDF-")) {
				return fetch.Unusable("it is not a PDF")
			}
			data = body
			return nil
		},
	})
	// These are arXiv's lasting answers for a paper with no PDF, a private one, and one that does not build.
	noPDF := []int{http.StatusNotFound, http.StatusForbidden, http.StatusInternalServerError}
	if e, ok := errors.AsType[*fetch.Error](err); ok && slices.Contains(noPDF, e.Status) {
		return sources.Paper{}, sources.ErrNoFullText
	}
	if err != nil {
		return sources.Paper{}, err
	}
	defer runtime.KeepAlive(s) // the reader is closed when s is collected
	text, err := s.pdfs.Parse(ctx, data)
	switch {
	case errors.Is(err, pdf.ErrScanned), errors.Is(err, pdf.ErrGarbled), err == nil && len(text.Body) == 0:
		return sources.Paper{}, fmt.Errorf("%w: arXiv's PDF holds no text that can be read", sources.ErrNoFullText)
	case err != nil:
		return sources.Paper{}, fmt.Errorf("reading arXiv's PDF of %s: %w", id, err)
	}
	return text, nil
}
