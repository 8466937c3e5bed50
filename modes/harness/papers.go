package harness

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"litreview/citations"
	"litreview/internal/agent"
	"litreview/internal/llm"
	"litreview/internal/prompt"
	"litreview/internal/terms"
	"litreview/internal/tools"
	"litreview/internal/workspace"
	"litreview/review"
)

var openSpec = tools.Spec[tools.PaperArgs]{Name: tools.ReadSpec.Name, Description: "Put a paper in papers/, a file a section."}

// researchTools returns the literature tools. Whatever paper they read lands in the workspace.
func (m *member) researchTools() []agent.Tool {
	return []agent.Tool{
		agent.Search(), agent.Related(),
		agent.NewTool(openSpec, m.open).InParallel(),
		agent.NewTool(tools.EvidenceSpec, m.findEvidence).InParallel(),
	}
}

func (m *member) open(ctx context.Context, run *review.Run, args tools.PaperArgs) (agent.Result, error) {
	paper, err := layOut(ctx, run, strings.Trim(args.Paper, " []"))
	if err != nil {
		return agent.Result{}, err
	}
	var names []string
	for _, section := range paper.sections {
		names = append(names, section.name)
	}
	listing := fmt.Sprintf("%s/ holds: %s", paper.folder, strings.Join(names, " "))
	return agent.Result{
		Text: listing + "\n" + agent.Lines(paper.preview), Brief: prompt.Clip(listing, 200), Passages: true,
		Then: func(r *agent.Result) { m.land(paper, r) },
	}, nil
}

func (m *member) findEvidence(ctx context.Context, run *review.Run, args tools.EvidenceArgs) (agent.Result, error) {
	result, err := agent.Evidence(ctx, run, args)
	if err != nil {
		return result, err
	}
	var papers []laidOut
	for _, id := range args.Papers {
		id = strings.Trim(id, " []")
		if landed, _ := m.files.Under(folderOf(id)); len(landed) > 0 {
			continue
		}
		paper, err := layOut(ctx, run, id)
		if err != nil {
			return result, err
		}
		papers = append(papers, paper)
	}
	result.Then = func(r *agent.Result) {
		for _, paper := range papers {
			m.land(paper, r)
		}
	}
	return result, nil
}

// A laidOut is a paper as files.
type laidOut struct {
	folder   string
	sections []sectionFile
	preview  []citations.Passage
}

type sectionFile struct {
	name     string
	passages []citations.Passage
}

// previewed is how many of a paper's results stand in for it in the conversation.
const previewed = 2

func layOut(ctx context.Context, run *review.Run, id string) (laidOut, error) {
	passages, err := run.Read(ctx, id, "")
	if err != nil {
		return laidOut{}, err
	}
	if len(passages) == 0 {
		return laidOut{folder: folderOf(id)}, nil
	}
	paper := laidOut{folder: folderOf(passages[0].Paper)}
	for _, p := range passages {
		i := slices.IndexFunc(paper.sections, func(s sectionFile) bool { return s.passages[0].Section == p.Section })
		if i < 0 {
			i = len(paper.sections)
			paper.sections = append(paper.sections, sectionFile{name: fmt.Sprintf("%d-%s.md", i+1, slug(p.Section, 24))})
		}
		paper.sections[i].passages = append(paper.sections[i].passages, p)
		if p.Role == citations.Result && len(paper.preview) < previewed {
			paper.preview = append(paper.preview, p)
		}
	}
	return paper, nil
}

func (m *member) land(paper laidOut, r *agent.Result) {
	for _, section := range paper.sections {
		if err := m.files.Land(path.Join(paper.folder, section.name), agent.Lines(section.passages)+"\n"); err != nil {
			r.Text += "\nNot all of " + paper.folder + " was saved: " + err.Error()
			return
		}
	}
}

// folderOf returns a paper's folder. An id that is no good as a name gets a mark that keeps it apart from others.
func folderOf(id string) string {
	name := strings.Join(strings.FieldsFunc(id, func(r rune) bool { return r > 'z' || !terms.InWord(r) }), "-")
	if name != strings.Replace(id, ":", "-", 1) || len(name) > 48 {
		name = fmt.Sprintf("%.40s-%.3x", name, sha256.Sum256([]byte(id)))
	}
	return path.Join(workspace.Papers, name)
}

func slug(heading string, limit int) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !terms.InWord(r) })
	name := []rune(strings.Join(words, "-"))
	return strings.TrimRight(string(name[:min(limit, len(name))]), "-")
}

// The size in tokens past which a result goes to a file, and that of its preview.
const (
	longResult    = 1400
	previewTokens = 900
)

// spill is the hook that puts a long result in a file, and gives the conversation its path and its start.
func (m *member) spill() agent.Hooks {
	return agent.Hooks{AroundTool: func(_ context.Context, _ *review.Run, call *agent.Call, next func() (agent.Result, error)) (agent.Result, error) {
		result, err := next()
		if err != nil || !m.byModel {
			return result, err
		}
		then := result.Then
		result.Then = func(r *agent.Result) {
			if then != nil {
				then(r)
			}
			if llm.EstimateTokens(r.Text) > longResult && !r.Stays && r.Brief != r.Text && call.Name != readFileSpec.Name {
				m.saveResult(call.Name, r)
			}
		}
		return result, nil
	}}
}

func (m *member) saveResult(tool string, r *agent.Result) {
	// The name comes from the text, so that sub-agents' results never take each other's place.
	name := fmt.Sprintf("%s/%s-%.3x.txt", workspace.Results, tool, sha256.Sum256([]byte(r.Text)))
	if m.files.Land(name, r.Text) != nil {
		return
	}
	lines, shown, tokens := strings.Split(r.Text, "\n"), 0, 0
	for ; shown < len(lines) && tokens < previewTokens; shown++ {
		tokens += llm.EstimateTokens(lines[shown])
	}
	r.Text = fmt.Sprintf("%s\n(All %d lines are in %s; read on from offset %d.)", strings.Join(lines[:shown], "\n"), len(lines), name, shown)
}
