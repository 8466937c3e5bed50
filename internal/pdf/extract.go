package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"litreview/internal/markup"
)

// A dense page holds 10,000 characters, and a thesis a million.
const (
	maxPageChars = 100_000
	maxChars     = 5_000_000
)

// A document is what PDFium finds in a file.
type document struct {
	title, subject, author string // from the file's properties
	pages                  []page
}

type page struct {
	top, bottom float64
	words       []word // in the order drawn
	// slanted holds the text that does not run level: stamps, and labels in figures.
	slanted []string
}

// A word is a run of characters in one style. Its y is the baseline, and grows down the page.
type word struct {
	text      string
	x0, x1, y float64
	style
	spaced bool // white space stands before it
}

type style struct {
	font         string
	size         float64
	bold, italic bool
}

// extract reads a file in an instance of its own. It calls progress before each page.
func extract(ctx context.Context, pool pdfium.Pool, data []byte, progress func()) (document, error) {
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return document{}, fmt.Errorf("starting the PDF reader: %w", err)
	}
	defer func() { _ = engine.Kill() }()

	file, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return document{}, ErrEncrypted
	} else if err != nil {
		return document{}, ErrDamaged
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil || count.PageCount == 0 {
		return document{}, ErrDamaged
	}
	if count.PageCount > MaxPages {
		return document{}, fmt.Errorf("%w: it has %d pages and the limit is %d; split it", ErrTooLarge, count.PageCount, MaxPages)
	}
	property := func(tag string) string {
		if meta, err := engine.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: file.Document, Tag: tag}); err == nil {
			return markup.Clean(meta.Value)
		}
		return ""
	}
	doc := document{title: property("Title"), subject: property("Subject"), author: property("Author")}
	s := scanner{engine: engine}
	for i := range count.PageCount {
		progress()
		doc.pages = append(doc.pages, s.page(requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: i}}))
		if errors.Is(s.err, ErrTooLarge) {
			return document{}, s.err
		} else if s.err != nil {
			return document{}, fmt.Errorf("page %d is unreadable or needs over %d MB: %w", i+1, maxMemory>>20, ErrDamaged)
		}
	}
	return doc, nil
}

// A scanner reads pages. It keeps its first error.
type scanner struct {
	engine pdfium.Pdfium
	text   references.FPDF_TEXTPAGE
	chars  int
	// turns counts the quarter turns by which the page is shown.
	turns int
	err   error
}

// ask calls PDFium. After a failure it returns zero values.
func ask[Request, Reply any](s *scanner, call func(*Request) (*Reply, error), request Request) (zero Reply) {
	if s.err != nil {
		return zero
	}
	reply, err := call(&request)
	if s.err = err; err != nil {
		return zero
	}
	return *reply
}

func (s *scanner) page(ref requests.Page) page {
	e := s.engine
	s.text = ask(s, e.FPDFText_LoadPage, requests.FPDFText_LoadPage{Page: ref}).TextPage
	p := s.words(ref)
	ask(s, e.FPDFText_ClosePage, requests.FPDFText_ClosePage{TextPage: s.text})
	return p
}

func (s *scanner) words(ref requests.Page) page {
	e := s.engine
	s.turns = int(ask(s, e.FPDFPage_GetRotation, requests.FPDFPage_GetRotation{Page: ref}).PageRotation)
	box := ask(s, e.FPDF_GetPageBoundingBox, requests.FPDF_GetPageBoundingBox{Page: ref}).Rect
	_, y0 := s.upright(float64(box.Left), float64(box.Top))
	_, y1 := s.upright(float64(box.Right), float64(box.Bottom))
	p := page{top: min(y0, y1), bottom: max(y0, y1)}

	count := max(0, ask(s, e.FPDFText_CountChars, requests.FPDFText_CountChars{TextPage: s.text}).Count)
	if s.chars += count; count > maxPageChars || s.chars > maxChars {
		s.err = fmt.Errorf("%w: the limit is %d characters on a page and %d in all; leave out the pages of data", ErrTooLarge, maxPageChars, maxChars)
		return p
	}
	chars := make([]rune, count)
	for i := range chars {
		chars[i] = rune(ask(s, e.FPDFText_GetUnicode, requests.FPDFText_GetUnicode{TextPage: s.text, Index: i}).Unicode)
	}
	wasSlanted := false
	for start, end := 0, 0; start < count && s.err == nil; start = end {
		if end = start + 1; unicode.IsSpace(chars[start]) {
			continue
		}
		for end < count && !unicode.IsSpace(chars[end]) && chars[end-1] != lineEndHyphen {
			end++
		}
		first, level := s.glyph(start)
		switch {
		case level:
			first.spaced = true
			p.words = s.appendRuns(p.words, chars, start, end, first)
		case wasSlanted:
			if last := &p.slanted[len(p.slanted)-1]; len(*last) < 200 {
				*last += " " + decode(chars[start:end])
			}
		default:
			p.slanted = append(p.slanted, decode(chars[start:end]))
		}
		wasSlanted = !level
	}
	return p
}

// appendRuns cuts the characters from start to end where their baseline changes.
// Asking about a character is slow, so letters that follow letters are taken on trust.
func (s *scanner) appendRuns(words []word, chars []rune, start, end int, w word) []word {
	finish := func(at int) {
		box := ask(s, s.engine.FPDFText_GetCharBox, requests.FPDFText_GetCharBox{TextPage: s.text, Index: at - 1})
		left, _ := s.upright(box.Left, box.Bottom)
		right, _ := s.upright(box.Right, box.Top)
		w.text, w.x1 = remap(w.font, decode(chars[start:at])), max(w.x0, left, right)
		words = append(words, w)
	}
	for i := start + 1; i < end; i++ {
		if unicode.IsLetter(chars[i]) && unicode.IsLetter(chars[i-1]) {
			continue
		}
		if _, y := s.origin(i); math.Abs(y-w.y) > w.size/8 {
			finish(i)
			start = i
			w, _ = s.glyph(i)
		}
	}
	finish(end)
	return words
}

// glyph returns a character's place and style, and whether it runs level.
func (s *scanner) glyph(i int) (w word, level bool) {
	const italicFlag, boldFlag = 1 << 6, 1 << 18
	e := s.engine
	m := ask(s, e.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: s.text, Index: i}).Matrix
	size := ask(s, e.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: s.text, Index: i}).FontSize
	w.x0, w.y = s.origin(i)
	w.size = math.Round(math.Abs(size)*math.Hypot(float64(m.C), float64(m.D))*10) / 10
	// A font without a name is no fault of the page.
	if font, err := e.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: s.text, Index: i}); err == nil {
		w.font = strings.ToLower(font.FontName)
		if len(w.font) > 7 && w.font[6] == '+' {
			w.font = w.font[7:]
		}
		w.bold = font.Flags&boldFlag != 0 || containsAny(w.font, "bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", ".b", "-bd")
		w.italic = font.Flags&italicFlag != 0 || containsAny(w.font, "ital", "obli", "-it", "cmti", ".i")
	}
	dx, dy := s.upright(float64(m.A), float64(m.B))
	return w, math.Abs(dy) < math.Abs(dx)/10
}

func (s *scanner) origin(i int) (x, y float64) {
	origin := ask(s, s.engine.FPDFText_GetCharOrigin, requests.FPDFText_GetCharOrigin{TextPage: s.text, Index: i})
	return s.upright(origin.X, origin.Y)
}

// upright turns a point of the page into one as it is shown, with y growing downwards.
func (s *scanner) upright(x, y float64) (float64, float64) {
	for range s.turns {
		x, y = y, -x
	}
	return x, -y
}

// lineEndHyphen is how PDFium writes a hyphen at the end of a line.
const lineEndHyphen = '\x02'

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st",
	"\x02", "-", "\ufffe", "-", "\u00ad", "-", "‐", "-")

// decode turns UTF-16 into text. A glyph of unknown meaning stays visible, as it may be a minus sign.
func decode(chars []rune) string {
	var b strings.Builder
	for i := 0; i < len(chars); i++ {
		r := chars[i]
		if utf16.IsSurrogate(r) && i+1 < len(chars) {
			r = utf16.DecodeRune(r, chars[i+1])
			i++
		}
		if r != lineEndHyphen && (unicode.IsControl(r) || unicode.Is(unicode.Co, r)) {
			r = unicode.ReplacementChar
		}
		b.WriteRune(r)
	}
	return markup.Clean(ligatures.Replace(b.String()))
}

var (
	publisherSigns = strings.NewReplacer("¼", "=", "þ", "+", "ð", "(", "Þ", ")")
	texSigns       = map[string]string{"0": "′", "00": "′′"}
)

// remap mends signs that two common families of fonts store under the codes of other characters.
func remap(font, text string) string {
	switch {
	case strings.HasPrefix(font, "advp4c4e74"), strings.HasPrefix(font, "adv") && text == "¼":
		return publisherSigns.Replace(text)
	case strings.HasPrefix(font, "cmsy"):
		return cmp.Or(texSigns[text], text)
	}
	return text
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
