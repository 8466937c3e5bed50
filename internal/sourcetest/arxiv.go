package sourcetest

import (
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"net/http"
	"slices"
	"strings"

	"litreview/sources"
)

type feed struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	Total   int      `xml:"http://a9.com/-/spec/opensearch/1.1/ totalResults"`
	Entries []entry  `xml:"entry"`
}

type entry struct {
	ID        string `xml:"id"`
	Title     string `xml:"title"`
	Summary   string `xml:"summary"`
	Published string `xml:"published"`
	Author    string `xml:"author>name"`
	DOI       string `xml:"http://arxiv.org/schemas/atom doi,omitempty"`
}

func (s *Server) arXiv(w http.ResponseWriter, r *http.Request, request Request) {
	switch texts := s.filter(func(p paper) bool { return "arXiv:"+p.IDs.ArXiv == request.Paper }); {
	case len(texts) > 0:
		p := texts[0]
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<article class="ltx_document"><h1 class="ltx_title ltx_title_document">%s</h1>`, html.EscapeString(p.Title))
		fmt.Fprintf(w, `<div class="ltx_abstract"><p class="ltx_p">%s</p></div>`, html.EscapeString(prose(p.Abstract)))
		writeSections(w, p.Body)
		fmt.Fprint(w, "</article>")
	case request.Path == "/api/query":
		ids := strings.Split(r.FormValue("id_list"), ",")
		found := s.filter(func(p paper) bool {
			return p.IDs.ArXiv != "" && (slices.Contains(ids, p.IDs.ArXiv) || request.Query != "" && p.matches(request.Query))
		})
		reply := feed{Total: len(found)}
		_, taken := page(found, r.FormValue("start"), r.FormValue("max_results"))
		for _, p := range taken {
			reply.Entries = append(reply.Entries, entry{
				ID: "http://arxiv.org/abs/" + p.IDs.ArXiv + "v1", Title: p.Title, Summary: prose(p.Abstract),
				Published: fmt.Sprintf("%d-01-01T00:00:00Z", p.Year), Author: p.Authors[0].Family, DOI: p.IDs.DOI,
			})
		}
		w.Header().Set("Content-Type", "application/atom+xml")
		_ = xml.NewEncoder(w).Encode(reply)
	default:
		http.NotFound(w, r)
	}
}

func writeSections(w io.Writer, sections []sources.Section) {
	for _, s := range sections {
		fmt.Fprintf(w, `<section class="ltx_section"><h2 class="ltx_title ltx_title_section">%s</h2>`, html.EscapeString(s.Title))
		for _, b := range s.Blocks {
			fmt.Fprintf(w, `<div class="ltx_para"><p class="ltx_p">%s</p></div>`, html.EscapeString(b.Text))
		}
		writeSections(w, s.Sections)
		fmt.Fprint(w, "</section>")
	}
}
