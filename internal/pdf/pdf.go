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
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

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
	slots     chan struct{}

	once  sync.Once
	ready chan struct{} // closed once pool or err is set
	pool  pdfium.Pool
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
		slots:     make(chan struct{}, min(runtime.GOMAXPROCS(0), maxWorkers)),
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
	if err := r.acquire(ctx); err != nil {
		return sources.Paper{}, err
	}
	defer func() { <-r.slots }()

	ctx, stop := context.WithTimeoutCause(ctx, fileLimit, ErrTooSlow)
	defer stop()
	watchdog := time.AfterFunc(r.stepLimit, func() { cancel(ErrTooSlow) })
	defer watchdog.Stop()
	doc, err := extract(ctx, r.pool, data, func() { watchdog.Reset(r.stepLimit) })
	var paper sources.Paper
	if err == nil {
		paper, err = doc.paper(ctx)
	}
	if ctx.Err() != nil {
		return sources.Paper{}, context.Cause(ctx)
	}
	return paper, err
}

// acquire waits for PDFium and takes a slot.
func (r *Reader) acquire(ctx context.Context) error {
	r.once.Do(func() { go r.start() })
	select {
	case <-r.ready:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if r.err != nil {
		return r.err
	}
	select {
	case r.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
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

func (r *Reader) start() {
	defer close(r.ready)
	if r.cacheDir != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(r.cacheDir); err == nil {
			if r.pool, err = r.compile(cache); err == nil {
				r.cache = cache
				return
			}
			_ = cache.Close(context.Background())
		}
	}
	// A cache that cannot be used costs only time.
	if r.pool, r.err = r.compile(nil); r.err != nil {
		r.err = fmt.Errorf("starting the PDF reader: %w", r.err)
	}
}

func (r *Reader) compile(cache wazero.CompilationCache) (pdfium.Pool, error) {
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return new(memory) })
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(experimental.WithMemoryAllocator(context.Background(), allocator), cap(r.slots)),
		MaxTotal: cap(r.slots),
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).
			WithMemoryLimitPages(maxMemory / wasmPageSize).
			WithCompilationCache(cache),
	})
}

// memory is a worker's memory. It doubles, since growing it in small steps leaves several times its size in garbage.
type memory struct{ bytes []byte }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, max(size, min(2*size, maxMemory))), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

// Free leaves the bytes to the collector, because a killed worker may still be running in them.
func (*memory) Free() {}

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
		r.slots <- struct{}{}
	}
	_ = r.pool.Close()
	if r.cache != nil {
		_ = r.cache.Close(context.Background())
	}
}
