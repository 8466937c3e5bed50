package europepmc

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"

	"litreview/internal/fetch"
)

// An envelope is what every JSON reply holds. Failures come in one too, under status 200.
type envelope struct {
	HitCount *int   `json:"hitCount"`
	ErrCode  *int   `json:"errCode"`
	ErrMsg   string `json:"errMsg"`
}

func (e envelope) check() error {
	switch {
	case e.ErrCode != nil || e.ErrMsg != "":
		return fetch.Refused(cmp.Or(e.ErrMsg, "no reason was given"))
	case e.HitCount == nil || *e.HitCount < 0:
		return errors.New("it has no count of hits")
	}
	return nil
}

func decode(body []byte, reply interface{ check() error }) error {
	if err := json.Unmarshal(body, reply); err != nil {
		if reason, ok := errorBean(body); ok {
			return fetch.Refused(reason)
		}
		return fmt.Errorf("it is not the JSON expected: %w", err)
	}
	return reply.check()
}

// errorBean reads the XML in which endpoints other than search report a failure.
func errorBean(body []byte) (reason string, ok bool) {
	var bean struct {
		XMLName xml.Name `xml:"errorBean"`
		Message string   `xml:"errMsg"`
	}
	err := xml.Unmarshal(body, &bean)
	return bean.Message, err == nil
}

type searchPage struct {
	total int
	next  string
	hits  []hit
}

func decodeSearch(body []byte) (searchPage, error) {
	var reply struct {
		envelope
		NextCursorMark string
		ResultList     struct{ Result []hit }
	}
	if err := decode(body, &reply); err != nil {
		return searchPage{}, err
	}
	return searchPage{*reply.HitCount, reply.NextCursorMark, reply.ResultList.Result}, nil
}

// decodeLinks reads a list of references or citations.
func decodeLinks(body []byte) ([]key, error) {
	var reply struct {
		envelope
		ReferenceList struct{ Reference []key }
		CitationList  struct{ Citation []key }
	}
	if err := decode(body, &reply); err != nil {
		return nil, err
	}
	keys := slices.Concat(reply.ReferenceList.Reference, reply.CitationList.Citation)
	if *reply.HitCount > 0 && len(keys) == 0 {
		return nil, errors.New("it counts papers and lists none")
	}
	return keys, nil
}
