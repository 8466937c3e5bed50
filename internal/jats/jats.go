// Package jats reads a paper in JATS, the XML of PubMed Central and of most publishers.
package jats

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"litreview/sources"
)

// MaxBytes is the size of the largest file that Parse reads. A long paper takes 1 MB.
const MaxBytes = 32 << 20

const (
	maxDepth  = 200
	maxTokens = 2_000_000
)

// ErrNotArticle means that the input is well-formed, and is something other than a JATS article.
var ErrNotArticle = errors.New("not a JATS paper: no <article> element with front matter or a body")

// Parse reads one article, bare or the first in a <pmc-articleset>. A file with only front
// matter gives a paper with no Body. ID is empty if the file names no identifier, and
// Source and URL are left to the caller.
func Parse(r io.Reader) (sources.Paper, error) {
	var data bytes.Buffer
	if _, err := io.Copy(&data, io.LimitReader(r, MaxBytes+1)); err != nil {
		return sources.Paper{}, fmt.Errorf("reading XML: %w", err)
	}
	if data.Len() > MaxBytes {
		return sources.Paper{}, fmt.Errorf("the XML is larger than the limit of %d MB", MaxBytes>>20)
	}
	root, err := readTree(emptyReferenceLists(data.Bytes()))
	if err != nil {
		return sources.Paper{}, err
	}
	article := root.first("article")
	if article.child("front") == nil && article.child("body") == nil {
		return sources.Paper{}, ErrNotArticle
	}
	paper := record(article)
	newReader(article).read(&paper)
	return paper, nil
}
