package jats

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/net/html/charset"
)

// A node is an element, or text if it has no name. Names carry no namespace prefix.
// Its methods take a nil node for an empty one.
type node struct {
	name  string
	text  string
	attrs []xml.Attr
	kids  []*node
}

// readTree returns a nameless node that holds the document's elements. A DTD is never read,
// so no entity but XML's and HTML's is expanded, and nothing is fetched.
func readTree(data []byte) (*node, error) {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Entity = xml.HTMLEntity
	d.CharsetReader = charset.NewReaderLabel
	root := &node{}
	open := []*node{root}
	for count := 0; ; count++ {
		token, err := d.RawToken()
		top := open[len(open)-1]
		switch {
		case errors.Is(err, io.EOF) && top == root:
			return root, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the XML is cut short inside <%s>", top.name)
		case err != nil:
			return nil, fmt.Errorf("broken XML: %w", err)
		case len(open) > maxDepth:
			return nil, fmt.Errorf("the XML nests more than %d elements deep", maxDepth)
		case count > maxTokens:
			return nil, fmt.Errorf("the XML holds more than %d tags and runs of text", maxTokens)
		}
		switch t := token.(type) {
		case xml.StartElement:
			n := &node{name: t.Name.Local, attrs: t.Attr}
			top.kids = append(top.kids, n)
			open = append(open, n)
		case xml.EndElement:
			if top == root || top.name != t.Name.Local {
				line, _ := d.InputPos()
				return nil, fmt.Errorf("broken XML: unexpected </%s> on line %d", t.Name.Local, line)
			}
			open = open[:len(open)-1]
		case xml.CharData:
			top.kids = append(top.kids, &node{text: string(t)})
		}
	}
}

// emptyReferenceLists cuts the references out of data, in place: they are never read, and hold
// half of a paper's tags. Line breaks stay, so that an error names the right line.
func emptyReferenceLists(data []byte) []byte {
	const open, shut = "<ref-list", "</ref-list>"
	out := data[:0]
	for {
		before, after, found := bytes.Cut(data, []byte(shut))
		if !found {
			return append(out, data...)
		}
		start := bytes.LastIndex(before, []byte(open))
		// A comment or a CDATA section could hide either tag, so such a list is left whole.
		list := before[max(start, 0):]
		end := bytes.IndexByte(list, '>')
		if start < 0 || end < 0 || list[end-1] == '/' || hidesTags(list) {
			out = append(out, before...)
		} else {
			lines := bytes.Count(list[end:], []byte("\n"))
			out = append(out, before[:start+end+1]...)
			out = append(out, bytes.Repeat([]byte("\n"), lines)...)
		}
		out, data = append(out, shut...), after
	}
}

func hidesTags(s []byte) bool {
	return bytes.Contains(s, []byte("<!")) || bytes.Contains(s, []byte("-->")) || bytes.Contains(s, []byte("]]>"))
}

func (n *node) attr(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
}

// child follows the first child of each name in turn.
func (n *node) child(path ...string) *node {
	for _, name := range path {
		parent := n
		n = nil
		for kid := range parent.children(name) {
			n = kid
			break
		}
	}
	return n
}

func (n *node) children(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		for _, kid := range n.kids {
			if kid.name == name && !yield(kid) {
				return
			}
		}
	}
}

// all returns the descendants with the name, without looking inside them.
func (n *node) all(name string) []*node {
	return n.appendAll(nil, name)
}

func (n *node) appendAll(found []*node, name string) []*node {
	if n == nil {
		return found
	}
	for _, kid := range n.kids {
		if kid.name == name {
			found = append(found, kid)
		} else {
			found = kid.appendAll(found, name)
		}
	}
	return found
}

// first returns the first descendant with the name.
func (n *node) first(name string) *node {
	if n == nil {
		return nil
	}
	for _, kid := range n.kids {
		if kid.name == name {
			return kid
		}
		if found := kid.first(name); found != nil {
			return found
		}
	}
	return nil
}
