package bibliography

import (
	"strings"

	"golang.org/x/text/width"

	"litreview/sources"
)

var (
	listMarker = pattern(`^(?:[-*•]|\d{1,4}[.)]|\[\d{1,4}\])\s+`)
	listHeader = pattern(`(?i)^"?(doi|pmid|pmcid|arxiv|pubmed|id|identifier)(?:[ _]?id)?s?:?"?[,;]*$`)
	labelGap   = pattern(`(?i)\b(doi|pmid|pmcid|arxiv)(?:\s*:\s*|\s+)`)
	// A semicolon with no space after it may be part of a DOI.
	listSeparator = pattern(`[,;]?[\s\x{a0}]+|[,;]+$|,`)
)

// minBareDigits keeps counts, years and row numbers from being taken for PMIDs.
const minBareDigits = 6

// listLine returns a line without its bullet, or nothing for a header or a comment.
func listLine(line string) string {
	line = strings.TrimSpace(width.Fold.String(line))
	if strings.HasPrefix(line, "#") || listHeader().MatchString(line) {
		return ""
	}
	return listMarker().ReplaceAllString(strings.Trim(line, ",;"), "")
}

// idsOnLine returns the identifiers that make up a line, and the first word that is none.
func idsOnLine(line string) (found []sources.IDs, bad string) {
	for _, part := range listSeparator().Split(labelGap().ReplaceAllString(line, "$1:"), -1) {
		words := []string{part}
		if !strings.Contains(part, "/") || strings.Contains(part, ";10.") {
			words = strings.Split(part, ";")
		}
		for _, word := range words {
			if word = strings.Trim(word, `"'`); word == "" {
				continue
			}
			ids, ok := parseID(word)
			if !ok {
				ids = idsInLink(word)
			}
			if ids == (sources.IDs{}) || ids.PMID != "" && len(word) < minBareDigits {
				return nil, word
			}
			found = append(found, ids)
		}
	}
	return found, ""
}

func isIDList(head string) bool {
	const sample, maxLineBytes = 50, 4000
	good, bad := 0, 0
	for line := range strings.Lines(head) {
		if line = listLine(line); line == "" {
			continue
		}
		if len(line) > maxLineBytes {
			line = line[:max(1, strings.LastIndexAny(line[:maxLineBytes], ",; \t"))]
		}
		switch found, _ := idsOnLine(line); {
		case len(found) > 0:
			good++
		case good+bad == 0 && strings.ContainsAny(line, ",;\t") && !strings.ContainsAny(line, "0123456789"):
			return false // the header of some other table
		default:
			bad += 1 + len(line)/100 // a paragraph weighs more than a slip
		}
		if good+bad >= sample {
			break
		}
	}
	return good > 0 && good >= 2*bad
}

func readIDList(text string, out *collector) {
	number, ofPMCIDs := 0, false
	for line := range strings.Lines(text) {
		if number++; out.full() {
			return
		}
		if len(line) > maxRecordBytes {
			out.skip(number, "%v", errLongRecord)
			continue
		}
		if header := listHeader().FindStringSubmatch(strings.TrimSpace(line)); header != nil {
			ofPMCIDs = strings.EqualFold(header[1], "pmcid")
		}
		found, bad := idsOnLine(listLine(line))
		if bad != "" {
			out.skip(number, "%.80q is not a DOI, PMID, PMCID or arXiv id (write a short PMID as PMID:123)", bad)
		}
		for _, ids := range found {
			if ofPMCIDs && ids.PMID != "" && !strings.Contains(strings.ToLower(line), "pmid") {
				ids = sources.IDs{PMCID: "PMC" + ids.PMID}
			}
			out.add(&record{line: number, ids: ids})
		}
	}
}
