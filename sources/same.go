package sources

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"litreview/sources/internal/term"
)

// Same reports whether two records are one work, which [Merge] would join. They are if
//
//   - they share a PMCID, PMID, PPR id, arXiv id or ID; or
//   - they share a DOI, or one's Versions name the other, unless only one is a
//     notice, or they are journal articles with different PMIDs or PMCIDs; or
//   - they share a title that is long enough to be distinctive, neither is a notice,
//     and their identifiers, authors and years do not tell them apart.
func Same(a, b Paper) bool {
	return len(group([]Paper{a, b})) == 1
}

// maxRivals bounds how many distinct works with one key a record is compared with,
// which keeps grouping linear.
const maxRivals = 16

// A work is a set of records, as a node of a union-find forest.
type work struct {
	parent  int
	article IDs // of the records that are not preprints
	arXiv   string
	notice  bool
}

type forest []work

// group returns the records of each work, in the order of their first appearance.
func group(papers []Paper) [][]Paper {
	f := make(forest, len(papers))
	for i, p := range papers {
		f[i] = work{parent: i, arXiv: p.IDs.ArXiv, notice: p.Standing.Notice}
		if !p.Standing.Preprint {
			f[i].article = p.IDs
		}
	}
	// The surest evidence goes first, so that it can veto the weaker.
	f.link(papers, recordKeys, func(_, _ int) bool { return true })
	f.link(papers, versionKeys, f.compatible)
	f.link(papers, titleKeys, func(i, j int) bool {
		a, b := f[f.root(i)], f[f.root(j)]
		return f.compatible(i, j) && !differ(a.article.DOI, b.article.DOI) && !differ(a.arXiv, b.arXiv) &&
			authorsAgree(papers[i], papers[j]) && yearsAgree(papers[i], papers[j])
	})

	var groups [][]Paper
	place := make(map[int]int)
	for i, p := range papers {
		root := f.root(i)
		if _, ok := place[root]; !ok {
			place[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[root]] = append(groups[place[root]], p)
	}
	return groups
}

// link joins the records that share a key, where allowed.
func (f forest) link(papers []Paper, keys func(Paper) []string, allowed func(i, j int) bool) {
	holders := make(map[string][]int)
	for i, p := range papers {
		for _, key := range keys(p) {
			rivals := holders[key]
			if at := slices.IndexFunc(rivals, func(j int) bool { return f.root(i) == f.root(j) || allowed(i, j) }); at >= 0 {
				f.join(rivals[at], i)
			} else if len(rivals) < maxRivals {
				holders[key] = append(rivals, i)
			}
		}
	}
}

func (f forest) root(i int) int {
	for f[i].parent != i {
		f[i].parent = f[f[i].parent].parent
		i = f[i].parent
	}
	return i
}

func (f forest) join(i, j int) {
	a, b := &f[f.root(i)], &f[f.root(j)]
	b.parent = a.parent
	a.article = a.article.filledFrom(b.article)
	a.arXiv = cmp.Or(a.arXiv, b.arXiv)
	a.notice = a.notice || b.notice
}

func (f forest) compatible(i, j int) bool {
	a, b := f[f.root(i)], f[f.root(j)]
	return a.notice == b.notice && !differ(a.article.PMID, b.article.PMID) && !differ(a.article.PMCID, b.article.PMCID)
}

func differ(a, b string) bool { return a != "" && b != "" && !strings.EqualFold(a, b) }

// keys returns each identifier in its canonical form.
func (ids IDs) keys() []string {
	doi := prefixed("doi:", strings.ToLower(ids.DOI))
	if id, ok := strings.CutPrefix(doi, "doi:10.48550/arxiv."); ok {
		doi = "arXiv:" + id
	}
	keys := []string{ids.PMCID, prefixed("PMID:", ids.PMID), ids.Preprint, prefixed("arXiv:", ids.ArXiv), doi}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// recordKeys leaves out DOIs: a notice may carry its paper's, and a meeting's abstracts share one.
func recordKeys(p Paper) []string {
	return slices.DeleteFunc(append(p.IDs.keys(), p.ID), func(key string) bool {
		return key == "" || strings.HasPrefix(key, "doi:")
	})
}

func versionKeys(p Paper) []string {
	keys := p.IDs.keys()
	for _, v := range p.Versions {
		keys = append(keys, v.keys()...)
	}
	return keys
}

// titleKeys has no key for a title such as "Editorial" or "Reply to the editor".
func titleKeys(p Paper) []string {
	title := p.Title
	if label, rest, ok := strings.Cut(title, ":"); ok &&
		slices.Contains([]string{"retracted", "retracted article", "withdrawn"}, strings.ToLower(label)) {
		title = rest
	}
	words := foldedWords(title)
	key := strings.Join(words, "")
	distinctive := len(key) >= 36 || len(key) >= 20 && len(words) >= 5
	if p.Standing.Notice || !distinctive {
		return nil
	}
	return []string{key}
}

// foldedWords returns the words of s without case or accents.
func foldedWords(s string) []string {
	return term.Words(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s)))
}

// authorsAgree reports whether either's first author is among the other's, where both are known.
func authorsAgree(a, b Paper) bool {
	return len(a.Authors) == 0 || len(b.Authors) == 0 || hasAuthor(a, b.Authors[0]) || hasAuthor(b, a.Authors[0])
}

// hasAuthor goes by the family name's last word, as sources cut longer names in different places.
func hasAuthor(p Paper, author Author) bool {
	want := lastWord(author.Family)
	return slices.ContainsFunc(p.Authors, func(a Author) bool { return lastWord(a.Family) == want })
}

func lastWord(s string) string {
	words := foldedWords(s)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// yearsAgree allows a year between online and print, and any wait after a preprint.
func yearsAgree(a, b Paper) bool {
	return a.Standing.Preprint || b.Standing.Preprint || a.Year == 0 || b.Year == 0 || max(a.Year-b.Year, b.Year-a.Year) <= 1
}
