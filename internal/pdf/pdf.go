// Package pdf reads a paper from a PDF.
//
// PDFium, run as WebAssembly with no access to files, yields words and their places.
// Rules of layout then make lines, columns, paragraphs and sections of them.
// A table's caption is read, and its cells are left out.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"

	"litreview/sources"
)

// The limits on one file. A paper full of images takes 30 MB, and a thesis 400 pages.
const (
	MaxBytes = 128 << 20
	MaxPages = 1000
)

const (
	maxWorkers   = 4
	maxMemory    = 256 << 20 // of one worker
	wasmPageSize = 64 << 10
	// A file is given up when one page takes stepLimit, or all of them fileLimit.
	stepLimit = 20 * time.Second
	fileLimit = 5 * time.Minute
)

// The reasons for which a file is refused. Each names the way out.
var (
	ErrNotPDF    = errors.New("not a PDF: download the paper again")
	ErrWebPage   = errors.New("a web page saved as a PDF file, often a sign-in page: download the PDF itself")
	ErrCutOff    = errors.New("the PDF is cut off before its end: download it again")
	ErrDamaged   = errors.New("the PDF is damaged: download it again")
	ErrEncrypted = errors.New("the PDF is encrypted: open it with its password and save a copy without one")
	ErrScanned   = errors.New("the PDF holds no text, as in a scan: run it through OCR, for example with ocrmypdf")
	ErrGarbled   = errors.New("the PDF's fonts do not say which letters they draw: run it through OCR, for example with ocrmypdf --force-ocr")
	ErrTooLarge  = errors.New("the PDF is too large")
	ErrTooSlow   = errors.New("the PDF takes too long to read: print it to a new PDF and use that")
)

var errClosed = errors.New("the PDF reader is closed")

// A Reader reads PDFs. It is safe for concurrent use, and reads at most four at once.
type Reader struct {
	cacheDir  string
	stepLimit time.Duration
	slots     chan *worker // those that are idle

	once  sync.Once
	ready chan struct{} // closed once the slots are filled or err is set
	cache wazero.CompilationCache
	err   error

	life context.Context
	end  context.CancelCauseFunc
	shut sync.Once
}

// NewReader returns a reader that does no work until it is given a PDF. The first one takes
// seconds, to compile PDFium. Later processes are spared that through cacheDir, which may be empty.
func NewReader(cacheDir string) *Reader {
	life, end := context.WithCancelCause(context.Background())
	return &Reader{
		cacheDir:  cacheDir,
		stepLimit: stepLimit,
		slots:     make(chan *worker, min(runtime.GOMAXPROCS(0), maxWorkers)),
		ready:     make(chan struct{}),
		life:      life,
		end:       end,
	}
}

// Parse reads one paper. ID is empty if the file names no identifier, and Source and URL
// are left to the caller. It returns promptly when ctx ends.
func (r *Reader) Parse(ctx context.Context, data []byte) (sources.Paper, error) {
	if err := check(data); err != nil {
		return sources.Paper{}, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(r.life, func() { cancel(errClosed) })()
	w, err := r.acquire(ctx)
	if err != nil {
		return sources.Paper{}, err
	}
	defer func() { r.slots <- w }()
	if err := w.start(r.cache); err != nil {
		return sources.Paper{}, err
	}

	ctx, stop := context.WithTimeoutCause(ctx, fileLimit, ErrTooSlow)
	defer stop()
	watchdog := time.AfterFunc(r.stepLimit, func() { cancel(ErrTooSlow) })
	defer watchdog.Stop()
	doc, err := w.read(ctx, data, func() { watchdog.Reset(r.stepLimit) })
	var paper sources.Paper
	if err == nil {
		paper, err = doc.paper(ctx)
	}
	if ctx.Err() != nil {
		return sources.Paper{}, context.Cause(ctx)
	}
	return paper, err
}

// acquire waits for PDFium and takes a worker.
func (r *Reader) acquire(ctx context.Context) (*worker, error) {
	r.once.Do(func() { go r.start() })
	select {
	case <-r.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if r.err != nil {
		return nil, r.err
	}
	select {
	case w := <-r.slots:
		return w, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// check refuses what shows without PDFium. PDFium would read a part of a cut file as if it were whole.
func check(data []byte) error {
	const margin = 4096
	head := bytes.ToLower(data[:min(len(data), margin)])
	switch isPDF := bytes.Contains(head, []byte("%pdf-")); {
	case len(data) > MaxBytes:
		return fmt.Errorf("%w: the limit is %d MB; compress it or split it", ErrTooLarge, MaxBytes>>20)
	case !isPDF && (bytes.Contains(head, []byte("<html")) || bytes.Contains(head, []byte("<!doctype html"))):
		return ErrWebPage
	case !isPDF:
		return ErrNotPDF
	}
	end := bytes.LastIndex(data, []byte("%%EOF"))
	if end < 0 || bytes.Contains(data[end:], []byte(" obj")) {
		return ErrCutOff
	}
	return nil
}

// start compiles PDFium, which the other workers then find in the cache, and fills the slots.
func (r *Reader) start() {
	defer close(r.ready)
	first := new(worker)
	if r.cacheDir != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(r.cacheDir); err == nil {
			if r.cache = cache; first.start(cache) != nil {
				_ = cache.Close(context.Background())
			}
		}
	}
	if first.pool == nil { // a folder that cannot be used costs only time
		r.cache = wazero.NewCompilationCache()
		if r.err = first.start(r.cache); r.err != nil {
			return
		}
	}
	r.slots <- first
	for range cap(r.slots) - 1 {
		r.slots <- new(worker)
	}
}

// Close ends the calls under way and frees PDFium. It does not wait for a compilation.
func (r *Reader) Close() error {
	r.shut.Do(func() {
		r.end(errClosed)
		r.once.Do(func() {
			r.err = errClosed
			close(r.ready)
		})
		go r.release()
	})
	return nil
}

func (r *Reader) release() {
	if <-r.ready; r.err != nil {
		return
	}
	for range cap(r.slots) {
		(<-r.slots).close()
	}
	_ = r.cache.Close(context.Background())
}
