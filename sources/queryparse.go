package sources

import (
	"slices"
	"strconv"
	"strings"
)

// ParseQuery reads a query in its text form:
//
//	(probiotic* OR lactobacillus) AND "acute diarrhoea" AND title:trial NOT mice since:2015
//
// Terms side by side must all match. A term is looked for in titles and abstracts,
// unless title: or text: precedes it or its brackets. What could be read in two
// ways, such as "a OR b AND c", is refused with its position and the way out.
func ParseQuery(text string) (Query, error) {
	if err := checkLength(text); err != nil {
		return Query{}, err
	}
	tokens, err := lex(text)
	if err != nil {
		return Query{}, err
	}
	p := parser{tokens: tokens}
	q, err := p.sequence(TitleAbstract, 0)
	if err != nil {
		return Query{}, err
	}
	if t := p.peek(); t.kind == closeToken {
		return Query{}, errorAt(t.at, "this bracket closes nothing: remove it, or add ( before the group")
	}
	if err := q.Validate(); err != nil {
		return Query{}, err
	}
	return q, nil
}

type parser struct {
	tokens []token
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) take() token {
	t := p.tokens[0]
	if t.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(kind tokenKind) bool {
	if p.peek().kind != kind {
		return false
	}
	p.take()
	return true
}

// An operand is a term or a group, and how it is joined to the one before it.
type operand struct {
	Query
	at   int
	join token // AND, OR, or the zero token if the two stand side by side
	word bool  // one word, with no quotes, field or "*"
}

// sequence reads up to a closing bracket or the end.
func (p *parser) sequence(field Field, depth int) (Query, error) {
	var operands []operand
	for p.peek().kind != endToken && p.peek().kind != closeToken {
		var join token
		if kind := p.peek().kind; len(operands) > 0 && (kind == andToken || kind == orToken) {
			join = p.take()
		}
		o, err := p.operand(field, depth)
		if err != nil {
			return Query{}, err
		}
		o.join = join
		operands = append(operands, o)
	}
	if slices.ContainsFunc(operands, func(o operand) bool { return o.join.kind == orToken }) {
		if depth > 0 {
			operands = joinPhrases(operands)
		}
		var err error
		if operands, err = joinAlternatives(operands); err != nil {
			return Query{}, err
		}
	}
	return joinAll(operands)
}

func (p *parser) operand(field Field, depth int) (operand, error) {
	at := p.peek().at
	negated := p.accept(notToken)
	o := operand{at: at, word: !negated && p.peek().kind == wordToken && !strings.HasSuffix(p.peek().text, "*")}
	if p.peek().kind == fieldToken {
		field = Field(p.take().text)
	}
	var err error
	switch t := p.take(); t.kind {
	case wordToken, phraseToken:
		o.Concepts = []Concept{{Terms: []string{t.text}, Field: field}}
	case yearToken:
		o.Query, err = p.years(t)
	case openToken:
		o.Query, err = p.group(t, field, depth+1)
	default:
		err = errorAt(t.at, "a word, a phrase or a group is missing here: add one, or remove the operator or field beside it")
	}
	if err != nil || !negated {
		return o, err
	}
	if !o.isConcept() {
		return o, errorAt(at, "NOT takes one term, or terms joined by OR: write NOT (a OR b)")
	}
	o.Concepts, o.Exclude = nil, o.Concepts
	return o, nil
}

func (p *parser) group(open token, field Field, depth int) (Query, error) {
	if depth > maxQueryDepth {
		return Query{}, errorAt(open.at, "brackets are nested more than %d deep: remove some", maxQueryDepth)
	}
	if p.peek().kind == closeToken {
		return Query{}, errorAt(open.at, "these brackets are empty: remove them")
	}
	q, err := p.sequence(field, depth)
	if err == nil && !p.accept(closeToken) {
		err = errorAt(open.at, "this bracket is never closed: add ) after the group")
	}
	return q, err
}

// years reads the value of since:, until: or year:, which also takes a range.
func (p *parser) years(prefix token) (Query, error) {
	value := p.take()
	from, to, isRange := strings.Cut(strings.NewReplacer("..", "-", "–", "-").Replace(value.text), "-")
	if !isRange {
		to = from
	}
	since, until := parseYear(from), parseYear(to)
	switch {
	case since == 0 || until == 0 || isRange && prefix.text != "year":
		return Query{}, errorAt(value.at, "a year of four digits is needed here, as in %s:2015", prefix.text)
	case prefix.text == "since":
		until = 0
	case prefix.text == "until":
		since = 0
	}
	return Query{Since: since, Until: until}, nil
}

func parseYear(s string) int {
	year, err := strconv.Atoi(s)
	if err != nil || year < minYear || year > maxYear {
		return 0
	}
	return year
}

func (o operand) isConcept() bool {
	return len(o.Concepts) == 1 && len(o.Exclude) == 0 && o.Since == 0 && o.Until == 0
}

// joinPhrases reads (heart attack OR myocardial infarction) as two phrases.
func joinPhrases(operands []operand) []operand {
	var joined []operand
	for _, o := range operands {
		if last := len(joined) - 1; last >= 0 && joined[last].word && o.word && o.join.kind == endToken {
			joined[last].Concepts[0].Terms[0] += " " + o.Concepts[0].Terms[0]
			continue
		}
		joined = append(joined, o)
	}
	return joined
}

// joinAlternatives makes one concept of "a OR b". Only exclusions and years may stand beside it.
func joinAlternatives(operands []operand) ([]operand, error) {
	var joined []operand
	seen := false
	for _, o := range operands {
		if o.join.kind != orToken {
			if seen && len(o.Concepts) > 0 {
				return nil, errorAt(o.at, `AND and OR are mixed: put the alternatives in brackets and phrases in quotes, as in (a OR "b c") AND d`)
			}
			seen = seen || len(o.Concepts) > 0
			joined = append(joined, o)
			continue
		}
		last := joined[len(joined)-1]
		if !last.isConcept() || !o.isConcept() {
			return nil, errorAt(o.join.at, "OR can only join words and phrases: write (a OR b) AND (c OR d), or run two searches")
		}
		if last.Concepts[0].Field != o.Concepts[0].Field {
			return nil, errorAt(o.join.at, "OR joins terms of different fields: put one field before the brackets, as in title:(a OR b)")
		}
		last.Concepts[0].Terms = append(last.Concepts[0].Terms, o.Concepts[0].Terms...)
	}
	return joined, nil
}

func joinAll(operands []operand) (Query, error) {
	var q Query
	for _, o := range operands {
		if q.Since != 0 && o.Since != 0 || q.Until != 0 && o.Until != 0 {
			return Query{}, errorAt(o.at, "the years are already set: keep one since: and one until:")
		}
		q.Concepts = append(q.Concepts, o.Concepts...)
		q.Exclude = append(q.Exclude, o.Exclude...)
		q.Since, q.Until = max(q.Since, o.Since), max(q.Until, o.Until)
	}
	return q, nil
}
