package sourcetest

import (
	"encoding/json"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"litreview/sources"
)

type searchReply struct {
	HitCount   int    `json:"hitCount"`
	Next       string `json:"nextCursorMark,omitempty"`
	ResultList struct {
		Result []hit `json:"result"`
	} `json:"resultList"`
}

type hit struct {
	Source       string `json:"source"`
	ID           string `json:"id"`
	PMCID        string `json:"pmcid"`
	DOI          string `json:"doi"`
	Title        string `json:"title"`
	AuthorString string `json:"authorString"`
	JournalTitle string `json:"journalTitle"`
	PubYear      string `json:"pubYear"`
	AbstractText string `json:"abstractText"`
	IsOpenAccess string `json:"isOpenAccess"`
	PubTypeList  struct {
		PubType []string `json:"pubType"`
	} `json:"pubTypeList"`
}

func (s *Server) europePMC(w http.ResponseWriter, r *http.Request, request Request, retract []string) {
	switch texts := s.filter(func(p paper) bool { return p.IDs.PMCID != "" && p.IDs.PMCID == request.Paper && len(p.Body) > 0 }); {
	case len(texts) > 0:
		w.Header().Set("Content-Type", "application/xml")
		_, _ = w.Write(texts[0].jats)
	case request.Path == "/search":
		found := s.filter(func(p paper) bool { return p.IDs.PMCID != "" && p.matches(request.Query) })
		first, taken := page(found, r.FormValue("cursorMark"), r.FormValue("pageSize"))
		reply := searchReply{HitCount: len(found), Next: strconv.Itoa(first + len(taken))}
		for _, p := range taken {
			reply.ResultList.Result = append(reply.ResultList.Result, p.hit(slices.Contains(retract, p.name)))
		}
		writeJSON(w, reply)
	case strings.HasSuffix(request.Path, "/references"), strings.HasSuffix(request.Path, "/citations"):
		writeJSON(w, searchReply{})
	default:
		http.NotFound(w, r)
	}
}

func (p paper) hit(retracted bool) hit {
	h := hit{
		Source: "PMC", ID: p.IDs.PMCID, PMCID: p.IDs.PMCID, DOI: p.IDs.DOI, Title: html.EscapeString(p.Title),
		AuthorString: p.Authors[0].Family, JournalTitle: p.Venue, PubYear: strconv.Itoa(p.Year), IsOpenAccess: "N",
	}
	for _, part := range p.Abstract {
		if part.Title != "" {
			h.AbstractText += "<h4>" + html.EscapeString(part.Title) + "</h4>"
		}
		h.AbstractText += html.EscapeString(prose([]sources.Section{part}))
	}
	if len(p.Body) > 0 {
		h.IsOpenAccess = "Y"
	}
	h.PubTypeList.PubType = slices.Clone(p.Types)
	if retracted || p.Standing.Retracted {
		h.PubTypeList.PubType = append(h.PubTypeList.PubType, "Retracted Publication")
	}
	return h
}

func writeJSON[T any](w http.ResponseWriter, reply T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply) // a client that has gone is no fault of the server's
}
