package review_test

import (
	"testing"

	"litreview/citations"
	"litreview/internal/appraise"
	"litreview/internal/llm"
	"litreview/internal/tools"
	"litreview/review"
)

func wantSame[Public, Inner ~string](t *testing.T, pairs map[Public]Inner) {
	t.Helper()
	for public, inner := range pairs {
		if string(public) != string(inner) {
			t.Errorf("the exported value is %q, and the program gives %q", public, inner)
		}
	}
}

func TestExportedValuesAreThoseThatARunGives(t *testing.T) {
	wantSame(t, map[citations.Direction]appraise.Direction{
		citations.Higher: appraise.Higher, citations.Lower: appraise.Lower, citations.Differs: appraise.Differs,
		citations.NoDifference: appraise.NoDifference, citations.Unclear: appraise.Unclear,
	})
	wantSame(t, map[review.PaperKind]appraise.Kind{
		review.KindStudy: appraise.Original, review.KindReview: appraise.Review, review.KindComment: appraise.Comment,
		review.KindAnimal: appraise.Animal, review.KindCaseReport: appraise.CaseReport, review.KindProtocol: appraise.Protocol,
	})
	wantSame(t, map[review.Extent]tools.Extent{
		review.ReadFullText: tools.FullText, review.ReadNotOpen: tools.NotOpen, review.ReadCapped: tools.Capped, review.ReadFailed: tools.Failed,
	})
	wantSame(t, map[review.Speaker]llm.Role{
		review.FromSystem: llm.System, review.FromUser: llm.User, review.FromAssistant: llm.Assistant, review.FromTool: llm.ToolResult,
	})
}
