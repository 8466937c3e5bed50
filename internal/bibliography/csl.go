package bibliography

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"strings"

	"litreview/sources"
)

// A cslItem is a CSL-JSON record, for reading and for writing.
type cslItem struct {
	ID        cslText   `json:"id"`
	Key       cslText   `json:"citation-key"`
	Type      cslText   `json:"type"`
	Title     cslText   `json:"title,omitempty"`
	Author    []cslName `json:"author,omitempty"`
	Issued    cslDate   `json:"issued,omitzero"`
	Container cslText   `json:"container-title,omitempty"`
	Volume    cslText   `json:"volume,omitempty"`
	Issue     cslText   `json:"issue,omitempty"`
	Page      cslText   `json:"page,omitempty"`
	Number    cslText   `json:"number,omitempty"`
	Genre     cslText   `json:"genre,omitempty"`
	Status    cslText   `json:"status,omitempty"`
	DOI       cslText   `json:"DOI,omitempty"`
	PMID      cslText   `json:"PMID,omitempty"`
	PMCID     cslText   `json:"PMCID,omitempty"`
	URL       cslText   `json:"URL,omitempty"`
	Note      cslText   `json:"note,omitempty"`
	Abstract  cslText   `json:"abstract,omitempty"`
}

type cslName struct {
	Family   string `json:"family,omitempty"`
	Given    string `json:"given,omitempty"`
	Particle string `json:"non-dropping-particle,omitempty"`
	Dropping string `json:"dropping-particle,omitempty"`
	Suffix   string `json:"suffix,omitempty"`
	Literal  string `json:"literal,omitempty"`
	Name     string `json:"name,omitempty"` // Crossref's word for a group
}

type cslDate struct {
	Parts   [][]cslYear `json:"date-parts,omitempty"`
	Raw     cslText     `json:"raw,omitempty"`
	Literal cslText     `json:"literal,omitempty"`
}

func (d *cslDate) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return d.Raw.UnmarshalJSON(data)
	}
	type fields cslDate
	return json.Unmarshal(data, (*fields)(d))
}

// A cslYear is a part of a date: read like any text, and written as a number.
type cslYear struct{ cslText }

func (y cslYear) MarshalJSON() ([]byte, error) { return []byte(y.cslText), nil }

// cslText is a string that exports also write as a number, or as the first of a list.
type cslText string

func (t *cslText) UnmarshalJSON(data []byte) error {
	switch {
	case data[0] == '-' || isDigit(data[0]):
		*t = cslText(data)
		return nil
	case data[0] == '[':
		var list []string
		err := json.Unmarshal(data, &list)
		*t = cslText(cmp.Or(list...))
		return err
	}
	return json.Unmarshal(data, (*string)(t))
}

var (
	cslOpening = pattern(`^\s*(?:\{\s*"(?:items|references)"\s*:\s*)?\[`)
	cslKey     = pattern(`"(?:date-parts|container-title|citation-key)"\s*:|"type"\s*:\s*"(?:article-journal|paper-conference)"`)
	cslType    = pattern(`^(?:article|book|chapter|report|thesis|webpage|manuscript|document|dataset|software)$`)
)

func isCSL(head string) bool {
	start := strings.TrimSpace(head[len(cslOpening().FindString(head)):])
	if !strings.HasPrefix(start, "{") || !strings.HasPrefix(strings.TrimSpace(start[1:]), `"`) {
		return false
	}
	for _, object := range jsonObjects(head) {
		var item cslItem
		if json.Unmarshal([]byte(object), &item) != nil { // broken, or cut by the end of the head
			if cslKey().MatchString(object) {
				return true
			}
			continue
		}
		named := cmp.Or(item.Title, item.DOI, item.PMID, item.PMCID, item.Key) != ""
		person := len(item.Author) > 0 && item.Author[0].Family+item.Author[0].Literal != ""
		sure := person || item.DOI != "" || item.ID != "" && strings.Contains(object, `"URL"`)
		if named && (cslKey().MatchString(object) || sure && cslType().MatchString(string(item.Type))) {
			return true
		}
	}
	return false
}

// jsonObjects yields the objects of a list, or of one a line, with their offsets. It only
// matches braces, so that a fault inside one object leaves the others whole.
func jsonObjects(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		depth, start, quoted := 0, 0, false
		for i := len(cslOpening().FindString(text)); i < len(text); i++ {
			switch c := text[i]; {
			case quoted && c == '\\':
				i++
			case c == '"', quoted && c == '\n':
				quoted = !quoted
			case quoted:
			case c == '{':
				if depth++; depth == 1 {
					start = i
				}
			case c == '}' && depth > 0:
				if depth--; depth == 0 && !yield(start, text[start:i+1]) {
					return
				}
			}
		}
		if depth > 0 {
			yield(start, text[start:])
		}
	}
}

func readCSL(text string, out *collector) {
	lines := lineCounter{text: text}
	skipped := false
	for offset, object := range jsonObjects(text) {
		line := lines.at(offset)
		item, err := decodeCSL(object)
		if skipped = err != nil; skipped {
			out.skip(line, "%v", err)
		} else {
			out.add(item.record(line))
		}
		if out.full() {
			return
		}
	}
	if !skipped && cslOpening().MatchString(text) && !strings.HasSuffix(strings.TrimRight(text, "} \t\n"), "]") {
		out.skip(lines.at(len(text)), "the list is never closed, so the file may be cut off")
	}
}

func decodeCSL(object string) (item cslItem, err error) {
	if len(object) > maxRecordBytes {
		return item, errLongRecord
	}
	if err = json.Unmarshal([]byte(object), &item); err == nil {
		return item, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return item, errors.New("the field " + wrong.Field + " does not have the form that CSL-JSON gives it")
	}
	if strings.Count(object, "{") > strings.Count(object, "}") {
		return item, errors.New("the record is never closed, so nothing from here on was read: add the missing }, or export again")
	}
	return item, errors.New("the record is not valid JSON: " + err.Error())
}

func (item cslItem) record(line int) *record {
	r := &record{
		line:     line,
		title:    string(item.Title),
		venue:    string(item.Container),
		abstract: string(item.Abstract),
		volume:   string(item.Volume),
		issue:    string(item.Issue),
		pages:    string(item.Page),
		date:     string(cmp.Or(item.Issued.Raw, item.Issued.Literal)),
		types:    []string{string(item.Genre)},
		notes:    []string{string(item.Note), string(item.Number), string(item.Status)},
		links:    []string{string(item.URL)},
	}
	if item.Type != "article" { // which in CSL is not a journal's
		r.types = []string{string(item.Type), string(item.Genre)}
	}
	if parts := item.Issued.Parts; len(parts) > 0 && len(parts[0]) > 0 {
		r.date = string(parts[0][0].cslText)
	}
	for _, n := range item.Author {
		a := sources.Author{Family: cmp.Or(n.Literal, n.Name)}
		if n.Family != "" || a.Family == "" {
			a = sources.Author{Family: n.Dropping + " " + n.Particle + " " + n.Family, Given: n.Given}
		}
		if n.Suffix != "" && a.Given != "" {
			a.Given += ", " + n.Suffix
		}
		r.authors = append(r.authors, a)
	}
	r.setID(doi, string(item.DOI))
	r.setID(pmid, string(item.PMID))
	r.setID(pmcid, string(item.PMCID))
	if strings.HasPrefix(r.links[0], "file:") {
		r.attach(r.links[0])
	}
	return r
}
