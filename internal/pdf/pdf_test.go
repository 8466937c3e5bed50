package pdf

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"litreview/internal/pdf/pdftest"
)

var reader = NewReader(pdftest.CacheDir())

var onePage = draw(roman, 10, 60, 200, "Those who drank tea in the evening slept for longer than the others.")

func TestRefusals(t *testing.T) {
	whole := pdftest.File(onePage)
	key := strings.Repeat("ab", 32)
	picture := "q 600 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":         {nil, ErrNotPDF},
		"web page":      {[]byte("\n<!DOCTYPE html><title>Sign in</title>"), ErrWebPage},
		"cut":           {whole[:len(whole)-40], ErrCutOff},
		"cut in update": {slices.Concat(whole, []byte("9 0 obj\n<</Len")), ErrCutOff},
		"damaged":       {[]byte("%PDF-1.4\nnothing\n%%EOF"), ErrDamaged},
		"encrypted":     {pdftest.FileWith("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+key+">/U<"+key+">>>", onePage), ErrEncrypted},
		"scan":          {pdftest.File(picture), ErrScanned},
		"stamped scan":  {pdftest.File(picture+frame(1), picture+frame(2), picture+frame(3)), ErrScanned},
		"covered scan":  {pdftest.File(onePage, picture, picture), ErrScanned},
		"garbled":       {pdftest.File(draw(roman, 10, 60, 200, strings.Repeat("!#$ %&* ", 9))), ErrGarbled},
		"bytes":         {make([]byte, MaxBytes+1), ErrTooLarge},
		"pages":         {pdftest.File(make([]string, MaxPages+1)...), ErrTooLarge},
	} {
		if _, err := reader.Parse(t.Context(), c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

// slowFile takes PDFium far longer than any test waits, within one call.
func slowFile() []byte {
	return pdftest.File(strings.Repeat(draw(roman, 10, 60, 200, "tea"), 300_000))
}

func TestStopsSlowFile(t *testing.T) {
	r := NewReader(pdftest.CacheDir())
	defer r.Close()
	r.stepLimit = 50 * time.Millisecond
	if _, err := r.Parse(t.Context(), slowFile()); !errors.Is(err, ErrTooSlow) {
		t.Errorf("got %v", err)
	}
	r.stepLimit = stepLimit
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := r.Parse(ctx, slowFile()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if _, err := r.Parse(t.Context(), pdftest.File(onePage)); err != nil {
		t.Errorf("after two stops: %v", err)
	}
}

func TestConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for i := range 3 * maxWorkers {
		wg.Go(func() {
			text := "The tea was brewed for " + strings.Repeat("very ", i) + "long in a pot."
			p, err := reader.Parse(t.Context(), pdftest.File(draw(roman, 10, 60, 200, text)))
			if got := sentences(p.Body); err != nil || !slices.Equal(got, []string{text}) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
	wg.Wait()
}

func TestStartsLazily(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	r := NewReader(dir)
	_, refusal := r.Parse(t.Context(), []byte("<html>"))
	if err := r.Close(); err != nil || !errors.Is(refusal, ErrWebPage) {
		t.Fatal(err, refusal)
	}
	if _, err := r.Parse(t.Context(), pdftest.File(onePage)); !errors.Is(err, errClosed) {
		t.Errorf("after Close: %v", err)
	}
	if _, err := os.Stat(dir); !os.IsNotExist(err) {
		t.Errorf("the cache was touched: %v", err)
	}
}

// BenchmarkCancel measures a call that is cancelled after 100 ms.
func BenchmarkCancel(b *testing.B) {
	data := slowFile()
	if _, err := reader.Parse(b.Context(), pdftest.File(onePage)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 100*time.Millisecond)
		_, _ = reader.Parse(ctx, data)
		cancel()
	}
}
