package shelf

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"litreview/internal/bibliography"
	"litreview/internal/paperfile"
	"litreview/sources"
)

func skipped(from string, reason error) yield {
	return yield{outcomes: []Outcome{{Kind: Skipped, From: from, Reason: reason.Error(), Lost: true}}}
}

func skippedFile(f paperfile.File, format paperfile.Format, reason error) yield {
	y := skipped(f.Path, reason)
	y.outcomes[0].Lost = !paperfile.IsStray(f.Path, format, reason)
	return y
}

func (a *adder) readFile(ctx context.Context, f paperfile.File) yield {
	if f.Err != nil {
		return skippedFile(f, 0, f.Err)
	}
	if stamp := stampKey + f.Stamp(); a.known[stamp] {
		if len(a.Fetch) == 0 {
			return yield{outcomes: []Outcome{{Kind: Unchanged, From: f.Path}}}
		}
		if held, _ := decodeAll(a.store.Library().Find(ctx, []string{stamp})); len(held) > 0 { // else the file is read
			e := entry{Paper: held[0].Paper, Guessed: held[0].Guessed, marks: []string{stamp}, from: f.Path}
			e.Paper.HasFullText = false
			return yield{entry: &e}
		}
	}
	content, err := a.reader.Read(ctx, f.Path)
	if err != nil {
		return skippedFile(f, content.Format, err)
	}
	if content.Format != 0 {
		return yield{entry: new(fromFile(f, content))}
	}
	var y yield
	for _, p := range content.Problems {
		o := Outcome{Kind: Warning, From: lineOf(f, p.Line), Reason: p.Message}
		if p.Skipped {
			o.Kind, o.Lost = Skipped, true
		}
		y.outcomes = append(y.outcomes, o)
	}
	const usualPDF = 1 << 20
	attachments := paperfile.AttachmentsOf(f.Path)
	for _, record := range content.Entries {
		y.records = append(y.records, job{int64(len(record.Files)) * usualPDF, func(ctx context.Context) yield {
			return a.readRecord(ctx, f, record, attachments)
		}})
	}
	return y
}

func lineOf(f paperfile.File, line int) string { return fmt.Sprintf("%s:%d", f.Path, line) }

// readRecord joins a record with the attachment that is its paper: one that says so, else the first.
func (a *adder) readRecord(ctx context.Context, export paperfile.File, record bibliography.Entry, attachments *paperfile.Attachments) yield {
	e := fromRecord(record.Paper, lineOf(export, record.Line))
	if a.marksExports {
		e.marks = append(e.marks, exportKey+export.Stamp())
	}
	y := yield{entry: &e}
	var texts []entry
	for _, f := range attachments.Find(ctx, record.Files) {
		text, err := a.readAttachment(ctx, f, attachments)
		// An export often comes without its files, and a report says of a record that only its abstract was read.
		broken := err != nil && f.Err == nil && !errors.Is(err, errNotAttachable) && !paperfile.IsStray(f.Path, 0, err)
		if err == nil && isAnother(text.Paper, e.Paper) {
			err = fmt.Errorf("it is another paper, %s: if you want it, add it by itself", text.Paper.ID)
		}
		switch {
		case err == nil:
			texts = append(texts, text)
		case !errors.Is(err, paperfile.ErrWebPage): // managers attach a snapshot of any page
			y.outcomes = append(y.outcomes, Outcome{Kind: Warning, From: e.from, Reason: fmt.Sprintf("attached file %s: %v", f.Path, err), Lost: broken})
		}
	}
	if len(texts) == 0 {
		return y
	}
	text := texts[max(0, slices.IndexFunc(texts, func(t entry) bool { return sources.Same(t.Paper, e.Paper) }))]
	if text.digest != 0 && (text.Guessed || sources.Same(text.Paper, e.Paper)) { // put will join them
		e.marks = append(e.marks, text.marks...)
		return y
	}
	if text.digest != 0 { // the text is another record's too
		if err := text.loadBody(ctx, a.store.Library()); err != nil {
			return skipped(e.from, err)
		}
		text.Paper = sources.Paper{Body: text.Paper.Body, HasFullText: text.Paper.HasFullText}
	}
	text.marks = slices.DeleteFunc(text.marks, func(mark string) bool { return mark == text.local || strings.HasPrefix(mark, noteKey) })
	text.Paper.ID = ""
	e = join(e, text)
	return y
}

var errNotAttachable = errors.New("it is not a paper, or is plain text outside the export's folder: if you want it, add it by itself")

// readAttachment reads a paper, or returns the library's entry of it, without its Body.
func (a *adder) readAttachment(ctx context.Context, f paperfile.File, attachments *paperfile.Attachments) (entry, error) {
	if f.Err != nil {
		return entry{}, f.Err
	}
	if stamp := stampKey + f.Stamp(); a.known[stamp] {
		if held, _ := decodeAll(a.store.Library().Find(ctx, []string{stamp})); len(held) > 0 { // else the file is read
			held[0].marks = []string{stamp}
			return held[0], nil
		}
	}
	content, err := a.reader.Read(ctx, f.Path)
	if err != nil {
		return entry{}, err
	}
	if !attachments.Allows(f, content.Format) {
		return entry{}, errNotAttachable
	}
	return fromFile(f, content), nil
}
