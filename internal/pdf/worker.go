package pdf

import (
	"context"
	"fmt"
	"io"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// A worker reads one file at a time. It has a pool to itself, because the only way to interrupt
// PDFium without a data race is to cancel its pool's context: Kill frees what a call still uses.
type worker struct {
	pool      pdfium.Pool // nil unless started
	interrupt context.CancelFunc
}

// start does nothing if the worker is running.
func (w *worker) start(cache wazero.CompilationCache) error {
	if w.pool != nil {
		return nil
	}
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return new(memory) })
	ctx, interrupt := context.WithCancel(context.Background())
	pool, err := webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(experimental.WithMemoryAllocator(ctx, allocator), maxWorkers),
		MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).
			WithMemoryLimitPages(maxMemory / wasmPageSize).
			WithCompilationCache(cache),
	})
	if err != nil {
		interrupt()
		return fmt.Errorf("starting the PDF reader: %w", err)
	}
	w.pool, w.interrupt = pool, interrupt
	return nil
}

// read extracts a file. If ctx ends first, the worker stops, and must be started again.
func (w *worker) read(ctx context.Context, data []byte, progress func()) (document, error) {
	spare := context.AfterFunc(ctx, w.interrupt)
	doc, err := extract(ctx, w.pool, data, progress)
	if !spare() {
		w.close()
	}
	return doc, err
}

func (w *worker) close() {
	if w.pool != nil {
		w.interrupt()
		_ = w.pool.Close()
		w.pool = nil
	}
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

// Free leaves the bytes to the collector, because a stopped call may still hold them.
func (*memory) Free() {}
