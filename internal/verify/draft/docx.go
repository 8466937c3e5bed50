package draft

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// The limits on one part of a .docx file, once unpacked.
const (
	maxPartBytes = 64 << 20
	maxXMLDepth  = 200
)

// readDocx returns a Word file's paragraphs, footnotes and endnotes, with tracked changes accepted.
func readDocx(data []byte) ([]block, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the .docx file is damaged (%w): save it again", err)
	}
	var w wordReader
	if w.styles, err = readStyles(archive); err != nil {
		return nil, fmt.Errorf("reading the .docx file's styles: %w", err)
	}
	if w.lists, err = readLists(archive); err != nil {
		return nil, fmt.Errorf("reading the .docx file's numbering: %w", err)
	}
	for _, part := range []string{"document", "footnotes", "endnotes"} {
		switch err := w.readPart(archive, part); {
		case errors.Is(err, fs.ErrNotExist) && part == "document":
			return nil, errors.New("this zip file is not a Word document: save it as .docx, Markdown or plain text")
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("reading the .docx file's %s: %w", part, err)
		}
	}
	return w.blocks, nil
}

// scan calls visit with each token of a file in the archive.
func scan(archive *zip.Reader, name string, visit func(xml.Token)) error {
	file, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	// The zip reader refuses to unpack more than the size that is declared.
	if info, err := file.Stat(); err != nil || info.Size() > maxPartBytes || info.Size() < 0 {
		return cmp.Or(err, fmt.Errorf("it unpacks to more than %d MiB: verify it in parts", maxPartBytes>>20))
	}
	decoder := xml.NewDecoder(file)
	for depth := 0; depth <= maxXMLDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			// Deleted text, old formatting, and the second copy of a text box.
			if name := t.Name.Local; name == "del" || name == "moveFrom" || name == "Fallback" || strings.HasSuffix(name, "PrChange") {
				if err := decoder.Skip(); err != nil {
					return err
				}
				continue
			}
			depth++
		case xml.EndElement:
			depth--
		}
		visit(token)
	}
	return fmt.Errorf("it is nested more than %d deep", maxXMLDepth)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// A wordReader turns the tokens of a Word file into blocks.
type wordReader struct {
	blocks     []block
	size       int
	paragraphs int
	targets    map[string]string // of the part's hyperlinks, by id
	styles     wordStyles
	lists      *wordLists

	open    []wordParagraph // a text box puts one paragraph inside another
	row     []string
	tables  int
	note    string
	element string // whose text comes next
	raised  bool
}

type wordParagraph struct {
	block
	format  wordFormat
	content []byte
	fields  []wordField
}

// A wordField is a hyperlink, or a field that may be one.
type wordField struct {
	start        int
	code, target string
}

var hyperlinkCode = pattern(`HYPERLINK\s+"([^"]+)"`)

func (w *wordReader) readPart(archive *zip.Reader, part string) error {
	w.targets = map[string]string{}
	err := scan(archive, "word/_rels/"+part+".xml.rels", func(token xml.Token) {
		if e, ok := token.(xml.StartElement); ok {
			w.targets[attribute(e, "Id")] = attribute(e, "Target")
		}
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = scan(archive, "word/"+part+".xml", func(token xml.Token) {
		if w.size > MaxTextBytes {
			return
		}
		switch t := token.(type) {
		case xml.StartElement:
			w.element = t.Name.Local
			w.start(t)
		case xml.EndElement:
			w.element = ""
			w.end(t.Name.Local)
		case xml.CharData:
			w.characters(string(t))
		}
	})
	if w.size > MaxTextBytes {
		return errTooLong
	}
	return err
}

func (w *wordReader) start(e xml.StartElement) {
	switch name := e.Name.Local; name {
	case "p":
		w.paragraphs++
		w.open = append(w.open, wordParagraph{block: block{line: w.paragraphs, note: w.note}})
	case "footnote", "endnote":
		w.note = noteName(e)
	case "tbl":
		w.tables++
	case "tc":
		w.row = append(w.row, "")
	case "r":
		w.raised = false
	default:
		if len(w.open) > 0 {
			w.startInside(&w.open[len(w.open)-1], e)
		}
	}
}

func noteName(e xml.StartElement) string {
	return strings.TrimSuffix(e.Name.Local, "Reference") + " " + tidy(attribute(e, "id"))
}

func (w *wordReader) startInside(p *wordParagraph, e xml.StartElement) {
	value := attribute(e, "val")
	switch e.Name.Local {
	case "pStyle":
		p.format = w.styles.format(value)
	case "outlineLvl", "ilvl", "numId":
		p.format.set(e)
	case "vertAlign":
		w.raised = value == "superscript"
	case "tab":
		w.write(" ")
	case "br", "cr":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "footnoteReference", "endnoteReference":
		w.write("[^" + noteName(e) + "]")
	case "hyperlink", "fldSimple":
		p.fields = append(p.fields, wordField{len(p.content), attribute(e, "instr"), w.targets[cmp.Or(attribute(e, "id"), "none")]})
	case "fldChar":
		switch attribute(e, "fldCharType") {
		case "begin":
			p.fields = append(p.fields, wordField{start: len(p.content)})
		case "end":
			w.endField(p)
		}
	}
}

func (w *wordReader) characters(text string) {
	switch text = tidy(text); {
	case w.element == "t" && w.raised:
		w.write(raised(text))
	case w.element == "t":
		w.write(text)
	case w.element == "instrText" && len(w.open) > 0:
		// A reference manager's field holds whole records. A link's address comes first.
		if fields := w.open[len(w.open)-1].fields; len(fields) > 0 && len(fields[len(fields)-1].code) < 2000 {
			fields[len(fields)-1].code += text
		}
	}
}

func (w *wordReader) write(text string) {
	if len(w.open) > 0 {
		p := &w.open[len(w.open)-1]
		p.content, w.size = append(p.content, text...), w.size+len(text)
	}
}

func (w *wordReader) endField(p *wordParagraph) {
	if len(p.fields) == 0 {
		return
	}
	f := p.fields[len(p.fields)-1]
	p.fields = p.fields[:len(p.fields)-1]
	if match := hyperlinkCode().FindStringSubmatch(f.code); match != nil {
		f.target = match[1]
	}
	if f.target != "" {
		label := string(p.content[f.start:])
		p.content = p.content[:f.start]
		w.write(linked(label, f.target))
	}
}

func (w *wordReader) end(name string) {
	switch {
	case name == "tbl":
		w.tables--
	case name == "tr":
		w.blocks = append(w.blocks, block{line: w.paragraphs, text: strings.Join(w.row, " | "), cells: w.row, note: w.note})
		w.row, w.size = nil, w.size+1
	case len(w.open) == 0:
	case name == "hyperlink", name == "fldSimple":
		w.endField(&w.open[len(w.open)-1])
	case name == "p":
		p := w.open[len(w.open)-1]
		w.open = w.open[:len(w.open)-1]
		p.heading, p.level, p.quoted, p.depth = p.format.level > 0, p.format.level, p.format.quoted, p.format.depth
		if p.format.list != "" && p.depth <= 1 {
			p.depth, p.number = 1, w.lists.next(p.format.list)
		}
		switch p.text = strings.TrimSpace(string(p.content)); {
		case p.text == "":
		case w.tables > 0 && len(w.row) > 0 && len(w.row[len(w.row)-1]) < maxParagraph:
			w.row[len(w.row)-1] = strings.TrimSpace(w.row[len(w.row)-1] + " " + p.text)
		default:
			w.blocks = append(w.blocks, p.block)
		}
	}
}
