package workflow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"litreview/internal/graph"
	"litreview/internal/llm/llmtest"
	"litreview/internal/modeltest"
	"litreview/internal/sourcetest"
	"litreview/review"
	"litreview/sources"
)

func TestTheGraphHasNineNodesAndTwoBackEdges(t *testing.T) {
	var names, back []string
	for _, n := range workflow.Nodes {
		names = append(names, n.Name)
	}
	if want := strings.Fields("planner approve search ranker check reader extract synthesis review"); !slices.Equal(names, want) {
		t.Fatalf("the nodes are %v", names)
	}
	for _, e := range workflow.Edges {
		switch from, to := slices.Index(names, e.From), slices.Index(names, e.To); {
		case to == from+1 && e.When == nil:
		case to >= 0 && to < from && e.When != nil:
			back = append(back, e.From+">"+e.To)
		default:
			t.Errorf("%s to %s is neither the next step nor a guarded way back", e.From, e.To)
		}
	}
	if !slices.Equal(back, []string{"check>approve", "review>synthesis"}) || len(workflow.Edges) != 10 {
		t.Errorf("of %d edges, these lead back: %v", len(workflow.Edges), back)
	}
	if first := slices.IndexFunc(workflow.Edges, func(e graph.Edge[*state]) bool { return e.From == "check" }); workflow.Edges[first].When == nil {
		t.Error("the way back from check is hidden behind the way on")
	}
}

func TestAnHonestModelWritesAJudgedReport(t *testing.T) {
	r := newRig(t, modeltest.Honest)
	report := r.ask()
	if report.Status != review.Complete || report.Engine != "scripted" || len(report.Papers) < 3 {
		t.Fatalf("%s by %s, with %d papers and the warnings %v", report.Status, report.Engine, len(report.Papers), report.Warnings)
	}
	if report.Sections[0].Kind != review.ShortAnswer || count(report, review.Supported) < 4 || count(report, review.Unjudged) > 0 {
		t.Errorf("the sections are %+v", report.Sections)
	}
	if g := report.Gate; len(g.Drafts) != 1 || g.Drafts[0].Stopped+g.Dropped+g.Replaced > 0 {
		t.Errorf("the gate stopped honest work: %+v", g)
	}
	if !slices.ContainsFunc(report.Studies, func(s review.Study) bool { return s.Size.Text == "412 adults" && len(s.Size.Citations) == 1 }) {
		t.Error("no study has its size from the model, cited")
	}
	if !slices.ContainsFunc(report.Search.Decisions, func(d review.Decision) bool { return d.Reason == "names the subject" }) {
		t.Errorf("the screener's reasons are lost: %+v", report.Search.Decisions)
	}
	if u := report.Usage; u.ModelCalls != len(r.model.Requests()) || len(u.Calls) != u.ModelCalls || len(u.Roles) != 5 || u.Estimated || u.Cost != nil {
		t.Errorf("after %d requests the usage is %+v", len(r.model.Requests()), u)
	}
}

func TestNoModelIsCalledWhenNoneIsNamed(t *testing.T) {
	r := newRig(t, modeltest.Honest)
	r.request.Models = review.Models{}
	report := r.ask()
	if len(r.model.Requests()) > 0 || report.Engine != review.BuiltIn || report.Status != review.Complete {
		t.Errorf("%d calls, and a %s report by %s", len(r.model.Requests()), report.Status, report.Engine)
	}
	if n := len(sentences(report)); n == 0 || count(report, review.Quoted) != n {
		t.Errorf("%d of %d sentences are quotes", count(report, review.Quoted), n)
	}
}

func TestOnlyTheNamedRoleIsCalled(t *testing.T) {
	r := newRig(t, modeltest.Honest)
	r.request.Models = review.Models{Roles: map[review.Role][]string{review.Writer: {"writer"}}}
	report := r.ask()
	if n := len(r.asked(modeltest.Write)); n == 0 || n != len(r.model.Requests()) || count(report, review.Unjudged) == 0 || count(report, review.Supported) > 0 {
		t.Errorf("%d of %d calls were to write, and %d sentences are unjudged", n, len(r.model.Requests()), count(report, review.Unjudged))
	}
}

// withLie is a writer that adds a false number to each section but the short answer.
func withLie(r llmtest.Request) llmtest.Reply {
	written := modeltest.Written(r)
	if !isShortAnswer(r) {
		written = append(written, modeltest.Sentence{Text: "Fever fell by 77.7%.", Cites: written[0].Cites[:1]})
	}
	return modeltest.Sentences(written...)
}

func TestOnlyFaultySentencesAreRewritten(t *testing.T) {
	honest := newRig(t, modeltest.Honest).ask()
	r := newRig(t, modeltest.Except(scripts{modeltest.Write: withLie}))
	report := r.ask()
	rewrites := r.asked(modeltest.Rewrite)
	if len(rewrites) != 1 || len(modeltest.Faulty(rewrites[0])) != 1 || !strings.Contains(rewrites[0].Text(), `do not hold "77.7%"`) {
		t.Fatalf("%d rewrites: %+v", len(rewrites), rewrites)
	}
	for _, s := range sentences(honest) {
		if !says(report, s.Text) {
			t.Errorf("a sound sentence was lost: %s", s.Text)
		}
	}
	if judged := r.asked(modeltest.Judge); len(modeltest.Judged(judged[len(judged)-1])) != 2 { // the rewritten one, and the control
		t.Error("sentences were judged twice")
	}
	if g := report.Gate; says(report, "77.7") || len(g.Drafts) != 2 || g.Drafts[0].Stopped != 1 || g.Drafts[1].Stopped != 0 {
		t.Errorf("the gate's log is %+v", g)
	}
}

func TestASentenceIsRewrittenAtMostTwiceAndThenQuoted(t *testing.T) {
	r := newRig(t, modeltest.Except(scripts{modeltest.Write: withLie, modeltest.Rewrite: func(r llmtest.Request) llmtest.Reply {
		return modeltest.Sentences(modeltest.Sentence{Text: fmt.Sprintf("Fever fell by 77.7%d%%.", r.Number), Cites: []string{modeltest.Passages(r)[0].Handle}})
	}}))
	report := r.ask()
	if n := len(r.asked(modeltest.Rewrite)); n != 2 || says(report, "77.7") || report.Gate.Replaced != 1 {
		t.Errorf("%d rewrites, and the gate's log is %+v", n, report.Gate)
	}
}

func TestAStudysNameIsNoSentence(t *testing.T) {
	report := newRig(t, modeltest.Except(scripts{modeltest.Write: func(r llmtest.Request) llmtest.Reply {
		_, rest, _ := strings.Cut(r.Text(), "Study: ")
		name, _, _ := strings.Cut(rest, "\n")
		written := modeltest.Written(r)
		return modeltest.Sentences(append(written, modeltest.Sentence{Text: name, Cites: written[0].Cites})...)
	}})).ask()
	if honest := newRig(t, modeltest.Honest).ask(); len(sentences(report)) != len(sentences(honest)) {
		t.Errorf("the report is %+v", report.Sections)
	}
}

func TestTheBestDraftIsKept(t *testing.T) {
	for name, worse := range map[string]modeltest.Sentence{"uncited": {Text: "Fever was cured."}, "empty": {}} {
		t.Run(name, func(t *testing.T) {
			report := newRig(t, modeltest.Except(scripts{modeltest.Write: withLie, modeltest.Rewrite: llmtest.Sequence(modeltest.Sentences(worse))})).ask()
			// The first draft's faulty sentence still cites its passage, whose quote can stand in.
			if report.Gate.Replaced != 1 || report.Gate.Dropped != 0 || says(report, "cured") {
				t.Errorf("the gate's log is %+v", report.Gate)
			}
		})
	}
}

func TestAWriterSeesAndCitesItsOwnEvidenceAlone(t *testing.T) {
	first := newRig(t, modeltest.Except(scripts{modeltest.Plan: inParts()}))
	first.ask()
	shown := map[bool][]modeltest.Passage{}
	isHarms := func(r llmtest.Request) bool { return strings.Contains(r.Text(), "Question: Does glimmerroot cause") }
	for _, request := range first.asked(modeltest.Write) {
		if !isShortAnswer(request) {
			shown[isHarms(request)] = modeltest.Passages(request)
		}
	}
	if len(shown) != 2 || slices.ContainsFunc(shown[true], func(p modeltest.Passage) bool { return slices.Contains(shown[false], p) }) {
		t.Fatalf("the sections' evidence is %+v", shown)
	}
	borrowed := modeltest.Restate(shown[false][0])
	borrowed.Text = "Borrowed, " + borrowed.Text
	report := newRig(t, modeltest.Except(scripts{modeltest.Plan: inParts(), modeltest.Write: func(r llmtest.Request) llmtest.Reply {
		if isHarms(r) {
			return modeltest.Sentences(append(modeltest.Written(r), borrowed)...)
		}
		return modeltest.Honest(r)
	}})).ask()
	if says(report, "Borrowed") || report.Gate.Drafts[0].Faults["unknown_handle"] != 1 {
		t.Errorf("another section's passage was cited: %+v", report.Gate)
	}
}

func TestTheJudgeSeesEachQuotesParagraph(t *testing.T) {
	r := newRig(t, modeltest.Honest)
	report := r.ask()
	var seen string
	for _, request := range r.asked(modeltest.Judge) {
		seen += request.Text()
	}
	longer := 0
	for _, s := range sentences(report) {
		for _, c := range s.Citations {
			if s.Standing != review.Supported || len(c.Paragraph) <= len(c.Quote) {
				continue
			}
			longer++
			if before, after, _ := strings.Cut(c.Paragraph, c.Quote); !strings.Contains(seen, "["+string(c.Handle)+"] "+c.Quote+" [end]") ||
				!strings.Contains(seen, strings.TrimSpace(before[max(0, len(before)-20):])) || !strings.Contains(seen, strings.TrimSpace(after[:min(20, len(after))])) {
				t.Errorf("the judge did not see %s in its paragraph", c.Handle)
			}
		}
	}
	if longer == 0 {
		t.Error("no quote had a paragraph around it")
	}
}

func TestWhatTheJudgeRefusesIsRewritten(t *testing.T) {
	const flipped = "Glimmerroot lengthened the fever."
	r := newRig(t, modeltest.Except(scripts{
		modeltest.Write: func(r llmtest.Request) llmtest.Reply {
			written := modeltest.Written(r)
			return modeltest.Sentences(append(written, modeltest.Sentence{Text: flipped, Cites: written[0].Cites})...)
		},
		modeltest.Judge: modeltest.Verdicts(func(s string) string {
			if strings.HasPrefix(s, flipped) {
				return "flipped"
			}
			return "supported"
		}),
	}))
	report := r.ask()
	if rewrites := r.asked(modeltest.Rewrite); says(report, flipped) || len(rewrites) == 0 || !strings.Contains(rewrites[0].Text(), "flipped") {
		t.Errorf("after %d rewrites the report is %+v", len(rewrites), report.Sections)
	}
}

func TestAJudgeThatPassesEverythingMarksNothing(t *testing.T) {
	report := newRig(t, modeltest.Except(scripts{modeltest.Judge: func(r llmtest.Request) llmtest.Reply {
		var verdicts []string
		for i := range modeltest.Judged(r) {
			verdicts = append(verdicts, fmt.Sprintf(`{"sentence": %d, "verdict": "supported"}`, i+1))
		}
		return llmtest.Text(`{"verdicts": [` + strings.Join(verdicts, ",") + `]}`)
	}})).ask()
	if count(report, review.Supported) > 0 || count(report, review.Unjudged) == 0 || !warns(report, review.ModelFailed, "passed a false sentence") {
		t.Errorf("%d sentences are marked as judged, with the warnings %v", count(report, review.Supported), report.Warnings)
	}
}

func TestEachStepFallsToTheBuiltInEngine(t *testing.T) {
	for task, notice := range map[modeltest.Task]string{
		modeltest.Plan: "planned searches", modeltest.Screen: "screened papers", modeltest.Extract: "picked findings",
		modeltest.Write: "Quotes stand in", modeltest.Judge: "not judged",
	} {
		for name, reply := range map[string]llmtest.Reply{
			"prose": llmtest.Text("I would rather chat."), "refusal": llmtest.Fail(400, "no"), "cut": {Text: `{"a`, Finish: "length"},
		} {
			t.Run(string(task)+"/"+name, func(t *testing.T) {
				report := newRig(t, modeltest.Except(scripts{task: llmtest.Sequence(reply)})).ask()
				if report.Status != review.Partial || !warns(report, review.ModelFailed, notice) || len(report.Papers) < 3 {
					t.Errorf("%s, with %d papers and the warnings %v", report.Status, len(report.Papers), report.Warnings)
				}
				if judged := count(report, review.Supported) > 0; judged == (task == modeltest.Write || task == modeltest.Judge) {
					t.Errorf("%d sentences are marked as judged", count(report, review.Supported))
				}
			})
		}
	}
}

func TestAModelThatFindsNothingDoesNotMakeNoEvidence(t *testing.T) {
	type turnedDown struct {
		Paper     int    `json:"paper"`
		Reason    string `json:"reason"`
		Questions []int  `json:"questions"`
	}
	for task, script := range (scripts{
		modeltest.Extract: llmtest.Sequence(llmtest.Text(`{"findings": [], "facts": []}`)),
		modeltest.Write:   llmtest.Sequence(modeltest.Sentences(modeltest.Sentence{Text: "Nothing is known."})),
		modeltest.Screen: func(r llmtest.Request) llmtest.Reply {
			_, list, _ := strings.Cut(r.Last().Content, "Papers:\n")
			var papers []turnedDown
			for i := range strings.Split(list, "\n") {
				papers = append(papers, turnedDown{i + 1, "no", []int{}})
			}
			return llmtest.JSON(map[string][]turnedDown{"papers": papers})
		},
	}) {
		t.Run(string(task), func(t *testing.T) {
			report := newRig(t, modeltest.Except(scripts{task: script, modeltest.Rewrite: script})).ask()
			if len(report.Papers) == 0 || !warns(report, review.ModelFailed, "") {
				t.Errorf("%s, with %d papers and the warnings %v", report.Status, len(report.Papers), report.Warnings)
			}
		})
	}
}

func TestALaterRoundLearnsFromTheTitlesFound(t *testing.T) {
	r := newRig(t, modeltest.Except(scripts{
		modeltest.Plan: modeltest.Planned(sourcetest.Question, english(sourcetest.Question, "Does glimmerroot alter eyesight, hearing, balance or memory?")...),
	}))
	r.ask()
	if again := r.asked(modeltest.Replan); len(again) == 0 || !strings.Contains(again[0].Text(), "HARBOUR") || !strings.Contains(again[0].Text(), "eyesight") {
		t.Errorf("the later plans were asked for with %+v", again)
	}
}

func TestAThinFirstRoundIsScreenedOnceEvenIfItIsTheLast(t *testing.T) {
	for _, queries := range [][]sources.Query{nil, {{Concepts: []sources.Concept{{Terms: []string{"glimmerroot"}}}}}} {
		r := newRig(t, modeltest.Except(scripts{
			modeltest.Plan: modeltest.Planned(sourcetest.Question, english(sourcetest.Question, "Does glimmerroot alter eyesight, hearing, balance or memory?")...),
		}))
		r.request.Queries = queries
		r.ask()
		screened, replanned := r.asked(modeltest.Screen), r.asked(modeltest.Replan)
		if len(screened) != 1 || queries == nil && (len(replanned) == 0 || screened[0].Number < replanned[0].Number) {
			t.Errorf("with the queries %v, %d calls screened and %d planned again", queries, len(screened), len(replanned))
		}
	}
}

func TestPromptsFitTheWindow(t *testing.T) {
	for _, window := range []int{4096, 8192} {
		t.Run(fmt.Sprint(window), func(t *testing.T) {
			r := newRig(t, modeltest.Except(scripts{modeltest.Write: func(r llmtest.Request) llmtest.Reply {
				all := modeltest.Restate(modeltest.Passages(r)[:min(8, len(modeltest.Passages(r)))]...)
				all.Text = "Fever was studied."
				return modeltest.Sentences(all, modeltest.Sentence{Text: strings.Repeat("Uncited words, ", 30)}, modeltest.Sentence{Text: strings.Repeat("And more, ", 45)})
			}}))
			r.request.Models.ContextWindow = window
			report := r.ask()
			checkWindow(t, r.model.Requests(), window)
			if report.Status != review.Complete || len(r.asked(modeltest.Rewrite)) == 0 || count(report, review.Unjudged) > 0 {
				t.Errorf("%s, with the warnings %v", report.Status, report.Warnings)
			}
		})
	}
}

func checkWindow(t *testing.T, requests []llmtest.Request, window int) {
	t.Helper()
	for _, request := range requests {
		request.Schema = nil // as it arrives, the prompt already shows the shape
		if size := request.EstimateTokens(); request.MaxOutputTokens == 0 || size+request.MaxOutputTokens > window {
			t.Errorf("a prompt of %d tokens asks for %d more, in a window of %d", size, request.MaxOutputTokens, window)
		}
	}
}

func TestAChineseQuestionGetsAChineseReport(t *testing.T) {
	const finding = "一项试验发现，微光根使平均发热时间缩短了1.5天（95%置信区间 −1.9至−1.1）。"
	r := newRig(t, modeltest.Except(scripts{
		modeltest.Plan: modeltest.Planned(sourcetest.Question),
		modeltest.Write: func(r llmtest.Request) llmtest.Reply {
			shown := modeltest.Passages(r)
			i := slices.IndexFunc(shown, func(p modeltest.Passage) bool { return strings.Contains(p.Text, "−1.5 days") })
			cites := []string{shown[max(0, i)].Handle}
			return modeltest.Sentences(modeltest.Sentence{Text: finding, Cites: cites}, modeltest.Sentence{Text: "发热时间缩短了九天。", Cites: cites})
		},
	}))
	r.request.Question = "微光根能缩短灯笼热的病程吗？"
	report := r.ask()
	if report.Language != "zh" || report.Sections[0].Heading == "Short answer" || !says(report, finding) || says(report, "九天") {
		t.Fatalf("the report is %+v", report.Sections)
	}
	if quote := report.Sections[0].Sentences[0].Citations[0].Quote; !strings.Contains(quote, "days") {
		t.Errorf("the quote is not the original: %s", quote)
	}
	if !strings.Contains(r.asked(modeltest.Write)[0].Text(), "in Chinese") {
		t.Error("the writer was not told the language")
	}
}

func TestAChineseQuestionThatCannotBePlannedSaysWhatToDo(t *testing.T) {
	r := newRig(t, modeltest.Honest)
	r.request.Question = "微光根能缩短灯笼热的病程吗？"
	if _, err := review.Ask(t.Context(), r.config, r.request); err == nil || !strings.Contains(err.Error(), "--query") {
		t.Errorf("the error is %v", err)
	}
}
