package appraise

import "strings"

// mostPhraseTokens bounds a phrase that is taken from a paper.
const mostPhraseTokens = 24

// population returns the best phrase for who was studied: the one beside the study's
// size if it says enough, else one from the title, else one from the abstract.
func population(counted string, title passage, abstract []passage) string {
	if tellsApart(counted) {
		return counted
	}
	if who := namedPeople(title); who != "" {
		return who
	}
	for _, p := range abstract {
		c := sentenceBook().cues(p)
		if c.has(statistic | observation) {
			break
		}
		if who := namedPeople(p); who != "" && c.has(aim|flow|designTerm|ownWork) {
			return who
		}
	}
	if genericPeople[strings.ToLower(counted)] {
		return ""
	}
	return counted
}

// tellsApart reports whether a phrase says more than "patients".
func tellsApart(who string) bool { return strings.Contains(who, " ") }

// namedPeople finds a phrase such as "in older adults with asthma".
func namedPeople(p passage) string {
	hits := countBook().hits(p)
	for _, h := range hits {
		if h.cue != people || covered(hits, people, h.end) {
			continue
		}
		start := modifiersBefore(p, h.start)
		if start == 0 && qualifiers[p.key(h.end)] && !questionOpeners[p.key(0)] || leadsToPeople[p.key(start-1)] {
			if who := describePeople(p, start, h.start); tellsApart(who) {
				return who
			}
		}
	}
	return ""
}

func modifiersBefore(p passage, noun int) int {
	start := noun
	for isModifier(p.key(start-1)) || p.key(start-1) == numberKey && p.key(start-2) == "type" {
		start--
	}
	return start
}

// describePeople returns the words from start through the noun and what qualifies it.
func describePeople(p passage, start, noun int) string {
	for start < noun && emptyModifiers[p.key(start)] {
		start++
	}
	end := noun + 1
	if qualifiers[p.key(end)] {
		if end = phraseEnd(beforeArms(p, end+1), end+1, endsPopulation); end <= noun+2 {
			end = noun + 1
		}
	}
	return p.words(start, end)
}

// beforeArms cuts a sentence at the first "to" after token start that leads to what people
// were given, as in "adults with asthma to yoga or rest", and not that of "2 to 12" or "due to".
func beforeArms(p passage, start int) passage {
	for i := start + 1; i < len(p.tokens); i++ {
		inRange := p.key(i+1) == numberKey && (p.key(i-1) == numberKey || p.key(i-2) == numberKey && units[p.key(i-1)] && units[p.key(i+2)])
		if p.key(i) == "to" && !inRange && !takesTo[p.key(i-1)] {
			p.tokens = p.tokens[:i]
			break
		}
	}
	return p
}

// phraseEnd returns where the phrase that goes on at token start ends. It returns start
// if the phrase is too long to quote whole, since a cut could change its sense.
func phraseEnd(p passage, start int, ends wordSet) int {
	end := start
	for end < len(p.tokens) && !ends[p.key(end)] && !p.dashBefore(end) {
		if p.key(end) == "(" && p.key(end+2) == ")" && isModifier(p.key(end+3)) && !ends[p.key(end+3)] {
			end += 2 // an abbreviation within the phrase
		} else if key := p.key(end); key == "(" || key == "[" || key == ")" || key == referenceKey {
			break
		}
		end++
	}
	for end > start && functionWords[p.key(end-1)] {
		end--
	}
	if end-start > mostPhraseTokens {
		return start
	}
	return end
}

// dashBefore reports whether a full stop or a free-standing dash parts token i from the one before.
func (p passage) dashBefore(i int) bool {
	switch p.text[p.tokens[i-1].end:p.tokens[i].start] {
	case " - ", " – ", " — ", "—", "--":
		return p.key(i) != numberKey
	case ". ":
		return len(p.key(i-1)) > 2
	}
	return false
}
