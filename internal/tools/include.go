package tools

import (
	"context"
	"errors"
	"slices"

	"litreview/citations"
	"litreview/internal/journal"
)

// An Inclusion is a paper that the user asked to have read.
type Inclusion struct {
	// Asked is the id as the user gave it. Paper is the found paper's, or empty if none was found.
	Asked, Paper string
	// Unheld is set if the sources answered, and none holds it.
	Unheld bool
}

// Inclusions returns what [Kit.Include] made of each id, or nil before it is called.
func (k *Kit) Inclusions() []Inclusion { return k.included }

// Include resolves and reads papers, at no cost to the share of paced texts.
// From then on [Kit.FindEvidence] lets no other paper crowd them out.
func (k *Kit) Include(ctx context.Context, ids []string) error {
	var included []Inclusion
	var found []string
	for _, id := range ids {
		p, err := k.Resolve(ctx, id)
		if journal.IsControl(err) {
			return err
		}
		if err == nil && slices.Contains(found, p.ID) {
			continue
		}
		if included = append(included, Inclusion{Asked: id, Paper: p.ID, Unheld: errors.Is(err, ErrUnknownPaper)}); err == nil {
			found = append(found, p.ID)
		}
	}
	k.included = included
	paced := k.paced
	defer func() { k.paced = paced }()
	k.paced = k.opts.PacedTexts - len(found)
	_, err := k.Open(ctx, found...)
	return err
}

// withIncluded adds to picked the best of ranked for each included paper that has no passage there.
func (k *Kit) withIncluded(picked, ranked []citations.Evidence) []citations.Evidence {
	for _, inclusion := range k.included {
		reading, ok := k.Reading(inclusion.Paper)
		if !ok {
			continue
		}
		id := reading.Document.Paper().ID
		isOwn := func(e citations.Evidence) bool { return e.Paper == id }
		if i := slices.IndexFunc(ranked, isOwn); i >= 0 && !slices.ContainsFunc(picked, isOwn) {
			picked = append(picked, ranked[i])
		}
	}
	return picked
}
