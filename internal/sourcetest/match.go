package sourcetest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var token = regexp.MustCompile(`[A-Za-z_]+:|"[^"]*"|\[[^\]]*\]|[()]|[^\s()"]+`)

// matches evaluates a query in either source's syntax, from left to right.
func (p paper) matches(query string) bool {
	m := matcher{paper: p, tokens: token.FindAllString(query, -1)}
	return m.sequence("")
}

type matcher struct {
	paper
	tokens []string
}

func (m *matcher) take() string {
	if len(m.tokens) == 0 {
		return ")"
	}
	t := m.tokens[0]
	m.tokens = m.tokens[1:]
	return t
}

func (m *matcher) sequence(field string) bool {
	result := m.operand(field)
	for operator := m.take(); operator != ")"; operator = m.take() {
		switch next := m.operand(field); operator {
		case "OR":
			result = result || next
		case "NOT", "ANDNOT":
			result = result && !next
		default:
			result = result && next
		}
	}
	return result
}

func (m *matcher) operand(field string) bool {
	t := m.take()
	if name, ok := strings.CutSuffix(t, ":"); ok {
		return m.operand(name)
	}
	if t == "(" {
		return m.sequence(field)
	}
	switch t = strings.Trim(t, `"[]`); field {
	case "PMCID", "DOI", "EXT_ID":
		return t == m.IDs.PMCID || t == m.IDs.DOI
	case "PUB_YEAR", "submittedDate":
		from, to, _ := strings.Cut(t, " TO ")
		year := strconv.Itoa(m.Year)
		return year >= from[:min(4, len(from))] && year <= to
	case "TITLE", "ti":
		return holds(m.Title, t)
	case "abs":
		return holds(prose(m.Abstract), t)
	case "TITLE_ABS", "all":
		return holds(m.Title+" "+prose(m.Abstract), t)
	}
	return holds(m.Title+" "+prose(m.Abstract)+" "+prose(m.Body), t)
}

// holds reports whether text has the words of term in a row. A final "*" matches any ending.
func holds(text, term string) bool {
	wanted := words(term)
	if !strings.HasSuffix(term, "*") {
		wanted += " "
	}
	return strings.Contains(words(text)+" ", wanted)
}

// words returns the words of text in lower case, with a space before each.
func words(text string) string {
	fields := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(fields, " ")
}

func (s *Server) filter(keep func(paper) bool) []paper {
	return slices.DeleteFunc(slices.Clone(s.papers), func(p paper) bool { return !keep(p) })
}

// page returns the papers from a position on, at most size.
func page(papers []paper, from, size string) (first int, taken []paper) {
	first, _ = strconv.Atoi(from) // the first cursor is "*"
	n, _ := strconv.Atoi(size)
	papers = papers[min(max(first, 0), len(papers)):]
	return first, papers[:min(max(n, 0), len(papers))]
}
