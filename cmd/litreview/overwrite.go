package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"litreview/internal/paperfile"
)

// inputs is what a command reads, which its output must not replace.
type inputs struct {
	files  []string
	papers string // a folder, or one file
}

// spare refuses an output that is one of the inputs, by any name. In the folder of papers,
// only what litreview wrote may be replaced.
func (a *app) spare(ctx context.Context, in inputs, outputs ...string) error {
	for _, output := range outputs {
		out, err := os.Stat(output)
		if output == "-" || err != nil || !out.Mode().IsRegular() {
			continue
		}
		isOutput := func(path string) bool {
			info, err := os.Stat(path)
			return path != "-" && err == nil && os.SameFile(info, out)
		}
		if isOutput(in.papers) || slices.ContainsFunc(in.files, isOutput) {
			return usagef("-o %s would overwrite a file that is being read: choose another", output)
		}
		if in.papers == "" || out.Size() == 0 || a.wrote(output) {
			continue
		}
		files, err := paperfile.Walk(ctx, []string{in.papers}, a.cacheDir())
		if err != nil {
			return err
		}
		if slices.ContainsFunc(files, func(f paperfile.File) bool { return f.Size == out.Size() && isOutput(f.Path) }) {
			return usagef("-o %s would overwrite one of your files in %s: choose another, or delete it first", output, in.papers)
		}
	}
	return nil
}

// wrote reports whether a file is an earlier output. An export by litreview looks like
// any other, so it is known by the receipt that was kept of it.
func (a *app) wrote(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, paperfile.MaxBytes))
	if err != nil {
		return false
	}
	receipt, _ := os.ReadFile(a.receiptOf(path))
	return string(receipt) == paperfile.Digest(data) || paperfile.IsReport(data)
}

// keepReceipt notes what was written to path. A failure costs only a later refusal to replace it.
func (a *app) keepReceipt(path string, data []byte) {
	if receipt := a.receiptOf(path); os.MkdirAll(filepath.Dir(receipt), 0o700) == nil {
		_ = os.WriteFile(receipt, []byte(paperfile.Digest(data)), 0o600)
	}
}

func (a *app) receiptOf(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return filepath.Join(a.cacheDir(), "written", paperfile.Digest([]byte(path)))
}
