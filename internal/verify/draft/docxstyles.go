package draft

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A wordFormat is what a paragraph's style and its own properties say of its role.
type wordFormat struct {
	level  int // of a heading
	depth  int // in lists
	list   string
	quoted bool
}

func (f *wordFormat) set(property xml.StartElement) {
	value := attribute(property, "val")
	n, _ := strconv.Atoi(value)
	switch property.Name.Local {
	case "outlineLvl":
		f.level = (n + 1) % 10 // 9 is body text
	case "ilvl":
		f.depth = n + 1
	case "numId":
		f.list = strings.TrimPrefix(value, "0")
	}
}

type wordStyle struct {
	name, parent string
	properties   []xml.StartElement
}

// wordStyles holds a file's styles by id. An id may be translated, while a built-in style's name is always English.
type wordStyles map[string]*wordStyle

// scanElements calls visit with each element of a file that the archive may lack.
func scanElements(archive *zip.Reader, name string, visit func(e xml.StartElement, value string)) error {
	err := scan(archive, name, func(token xml.Token) {
		if e, ok := token.(xml.StartElement); ok {
			visit(e, attribute(e, "val"))
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// maxInherited bounds a chain of styles, which may be a loop, and the properties that are kept of each.
const maxInherited = 16

func readStyles(archive *zip.Reader) (wordStyles, error) {
	styles, style := wordStyles{}, &wordStyle{}
	return styles, scanElements(archive, "word/styles.xml", func(e xml.StartElement, value string) {
		switch e.Name.Local {
		case "style":
			style = &wordStyle{}
			styles[attribute(e, "styleId")] = style
		case "name":
			style.name = value
		case "basedOn":
			style.parent = value
		case "outlineLvl", "ilvl", "numId":
			if len(style.properties) < maxInherited {
				style.properties = append(style.properties, e.Copy())
			}
		}
	})
}

var (
	headingStyle = pattern(`(?i)^(?:heading ?(\d)?|title$)`)
	quoteStyle   = pattern(`(?i)^(?:(?:intense |block ?)?quot(?:e|ations?)|intensequote|block ?text)$`)
)

// format returns what a style sets and inherits.
func (s wordStyles) format(id string) wordFormat {
	var chain []wordStyle
	for id != "" && len(chain) < maxInherited {
		style := *cmp.Or(s[id], &wordStyle{})
		style.name, id = cmp.Or(style.name, id), style.parent
		chain = append(chain, style)
	}
	var f wordFormat
	for _, style := range slices.Backward(chain) {
		if match := headingStyle().FindStringSubmatch(style.name); match != nil {
			f.level, _ = strconv.Atoi(cmp.Or(match[1], "1"))
		}
		f.quoted = f.quoted || quoteStyle().MatchString(style.name)
		for _, property := range style.properties {
			f.set(property)
		}
	}
	return f
}

// wordLists numbers the outermost items of a file's lists. Lists with one definition count on from each other, unless one restarts.
type wordLists struct {
	counters map[string]*wordCounter // by list
	restarts map[string]int          // by list, until its first item
}

type wordCounter struct {
	last     int
	bulleted bool
}

func readLists(archive *zip.Reader) (*wordLists, error) {
	l := &wordLists{counters: map[string]*wordCounter{}, restarts: map[string]int{}}
	definitions, counter := map[string]*wordCounter{}, &wordCounter{}
	list, outermost := "", false
	return l, scanElements(archive, "word/numbering.xml", func(e xml.StartElement, value string) {
		n, _ := strconv.Atoi(value)
		switch name := e.Name.Local; {
		case name == "abstractNum":
			counter = &wordCounter{}
			definitions[attribute(e, "abstractNumId")] = counter
		case name == "num":
			list, counter = attribute(e, "numId"), &wordCounter{}
		case name == "abstractNumId":
			l.counters[list] = definitions[value]
		case name == "lvl", name == "lvlOverride":
			outermost = attribute(e, "ilvl") == "0"
		case !outermost:
		case name == "start":
			counter.last = n - 1
		case name == "numFmt":
			counter.bulleted = value == "bullet"
		case name == "startOverride":
			l.restarts[list] = n
		}
	})
}

// next returns the number of a list's next item, or zero for a bullet.
func (l *wordLists) next(list string) int {
	counter := cmp.Or(l.counters[list], &wordCounter{})
	l.counters[list] = counter
	if start, ok := l.restarts[list]; ok {
		counter.last = start - 1
		delete(l.restarts, list)
	}
	if counter.last++; counter.bulleted {
		return 0
	}
	return max(counter.last, 0)
}
