package paperindex

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"

	"litreview/internal/stemindex"
	"litreview/internal/store"
	"litreview/internal/terms"
)

// layout changes with what a part holds, and with the stems of package terms.
const layout = "1"

const draftPrefix = "draft-"

// docsKey is where a part keeps its list of papers.
var docsKey = []byte("docs")

// A part is an open Bleve index that never changes.
type part struct {
	name   string
	index  bleve.Index
	reader index.IndexReader
	docs   []doc // by Bleve's number
}

// A doc is a paper in a part.
type doc struct {
	facts
	live bool // the paper is in the library, and this is the part that answers for it
}

// facts is what is stored of a paper besides its stems.
type facts struct {
	Digest  store.Digest
	Year    int32
	Lengths [fieldCount]int32
}

func (p *part) live() []store.Digest {
	var live []store.Digest
	for _, d := range p.docs {
		if d.live {
			live = append(live, d.Digest)
		}
	}
	return live
}

func (p *part) close() error { return errors.Join(p.reader.Close(), p.index.Close()) }

// buildPart indexes papers, and calls tick after each.
func buildPart(ctx context.Context, dir string, papers Papers, digests []store.Digest, tick func()) (*part, error) {
	batch := index.NewBatch()
	var all []facts
	for _, digest := range digests {
		p, err := papers.Load(ctx, digest, true)
		if err != nil {
			return nil, err
		}
		f, d := facts{Digest: digest, Year: int32(p.Year)}, document.NewDocument(strconv.Itoa(len(all)))
		for field := range fieldCount {
			counted := count(field, texts(p, field))
			f.Lengths[field] = int32(counted.length)
			d.AddField(counted)
		}
		all = append(all, f)
		batch.Update(d)
		tick()
	}
	list, err := binary.Append(nil, binary.LittleEndian, all)
	if err != nil {
		return nil, err
	}
	batch.SetInternal(docsKey, list)
	name, err := writePart(dir, batch)
	if err != nil {
		return nil, fmt.Errorf("cannot write the library's index in %s: %w", dir, err)
	}
	p, err := openPart(dir, name)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errLost, err)
	}
	return p, nil
}

// errLost is what it looks like when another process replaces a part as soon as it is written.
var errLost = errors.New("cannot open the library's index")

func writePart(dir string, batch *index.Batch) (name string, err error) {
	unique := rand.Text()[:10]
	draft := filepath.Join(dir, draftPrefix+unique)
	defer os.RemoveAll(draft)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	idx, err := bleve.New(draft, stemindex.Mapping(fieldNames[:]...))
	if err != nil {
		return "", err
	}
	inner, err := idx.Advanced()
	if err == nil {
		err = inner.Batch(batch)
	}
	if err := errors.Join(err, idx.Close()); err != nil {
		return "", err
	}
	sum, err := checksum(draft)
	if err != nil {
		return "", err
	}
	return sum + unique, os.Rename(draft, filepath.Join(dir, sum+unique))
}

// checksum returns the start of the name of a sound part. Bleve itself trusts its files, and may crash on damaged ones.
func checksum(dir string) (string, error) {
	sum := crc32.NewIEEE()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(sum, file)
		return err
	})
	return fmt.Sprintf("%s-%08x-", layout, sum.Sum32()), err
}

func openPart(dir, name string) (*part, error) {
	path := filepath.Join(dir, name)
	if sum, err := checksum(path); err != nil || !strings.HasPrefix(name, sum) {
		return nil, errors.Join(err, fmt.Errorf("%s does not match its checksum", path))
	}
	idx, err := bleve.OpenUsing(path, map[string]any{"read_only": true, "bolt_timeout": "5s"})
	if err != nil {
		return nil, err
	}
	p := &part{name: name, index: idx}
	inner, err := idx.Advanced()
	if err == nil {
		p.reader, err = inner.Reader()
	}
	if err != nil {
		return nil, errors.Join(err, idx.Close())
	}
	if err := p.readDocs(); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *part) readDocs() error {
	list, err := p.reader.GetInternal(docsKey)
	if err != nil {
		return err
	}
	all := make([]facts, len(list)/binary.Size(facts{}))
	if err := binary.Read(bytes.NewReader(list), binary.LittleEndian, all); err != nil {
		return err
	}
	p.docs = make([]doc, len(all))
	for number := range uint64(len(all)) { // one batch makes one segment, numbered from zero
		id, err := p.reader.ExternalID(index.NewIndexInternalID(nil, number))
		if err != nil {
			return err
		}
		place, err := strconv.Atoi(id)
		if err != nil {
			return err
		}
		p.docs[number] = doc{facts: all[place], live: true}
	}
	return nil
}

// postings calls found with each live paper whose field holds a stem, and how often it does.
func (p *part) postings(ctx context.Context, f field, stem string, found func(doc, times int)) error {
	reader, err := p.reader.TermFieldReader(ctx, []byte(stem), fieldNames[f], true, false, false)
	if err != nil {
		return err
	}
	defer reader.Close()
	var reused index.TermFieldDoc
	for {
		posting, err := reader.Next(reused.Reset())
		if posting == nil || err != nil {
			return err
		}
		if number := posting.ID.Value(); p.docs[number].live {
			found(int(number), int(posting.Freq))
		}
	}
}

// stemsFrom returns a field's stems that begin with a prefix.
func (p *part) stemsFrom(f field, prefix string) ([]string, error) {
	dict, err := p.reader.FieldDictPrefix(fieldNames[f], []byte(prefix))
	if err != nil {
		return nil, err
	}
	defer dict.Close()
	var stems []string
	for {
		entry, err := dict.Next()
		if entry == nil || err != nil {
			return stems, err
		}
		stems = append(stems, entry.Term)
	}
}

// A countedField is a Bleve field whose stems are already counted, which spares making a token of every word.
type countedField struct {
	*document.TextField
	counts index.TokenFrequencies
	length int
}

func count(f field, texts []string) *countedField {
	c := &countedField{
		TextField: document.NewTextFieldWithIndexingOptions(fieldNames[f], nil, nil, index.IndexField),
		counts:    index.TokenFrequencies{},
	}
	for _, text := range texts {
		for _, stem := range terms.Stems(text) {
			times := c.counts[stem]
			if times == nil {
				times = &index.TokenFreq{}
				c.counts[stem] = times
			}
			times.SetFrequency(times.Frequency() + 1)
			c.length++
		}
	}
	return c
}

func (*countedField) Analyze()                                           {}
func (c *countedField) AnalyzedLength() int                              { return c.length }
func (c *countedField) AnalyzedTokenFrequencies() index.TokenFrequencies { return c.counts }
