package review

import (
	"math"
	"slices"

	"litreview/internal/journal"
)

// Usage is what a run cost, over all its resumes.
type Usage struct {
	ModelCalls  int `json:"model_calls"`
	InputTokens int `json:"input_tokens"`
	// CachedTokens is the part of InputTokens that the provider had cached.
	CachedTokens int `json:"cached_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Estimated is set if some count of tokens was not the provider's own.
	Estimated bool `json:"estimated"`
	// Cost is at the user's prices. It is absent unless every model used has one.
	Cost      *float64 `json:"cost,omitempty"`
	ToolCalls int      `json:"tool_calls"`
	// Seconds is the time spent working, without any wait for a person.
	Seconds float64     `json:"seconds"`
	Roles   []RoleUsage `json:"roles"`
	// Calls holds the size of each model call. Parallel ones stand in the order of their branches.
	Calls []ModelCall `json:"calls"`
}

// RoleUsage is what one role's calls cost.
type RoleUsage struct {
	Role         Role `json:"role"`
	ModelCalls   int  `json:"model_calls"`
	InputTokens  int  `json:"input_tokens"`
	CachedTokens int  `json:"cached_tokens"`
	OutputTokens int  `json:"output_tokens"`
	Estimated    bool `json:"estimated"`
}

// A ModelCall is the tokens of one call.
type ModelCall struct {
	Role   Role   `json:"role"`
	Model  string `json:"model"`
	Input  int    `json:"input_tokens"`
	Output int    `json:"output_tokens"`
}

func (r *Run) usage() Usage {
	totals := r.journal.Root().Totals()
	all := totals.ByKind[journal.Model]
	usage := Usage{
		ModelCalls: all.Calls, InputTokens: all.Tokens.Input, CachedTokens: all.Tokens.Cached, OutputTokens: all.Tokens.Output,
		Estimated: all.Tokens.Estimated, ToolCalls: totals.ByKind[journal.Tool].Calls,
		Seconds: math.Round(r.journal.Active().Seconds()*1000) / 1000, Roles: []RoleUsage{}, Calls: orEmpty(r.calls),
	}
	for _, role := range append(slices.Clip(roles), embedder) {
		if u, ok := totals.ByRole[string(role)]; ok {
			usage.Roles = append(usage.Roles, RoleUsage{role, u.Calls, u.Tokens.Input, u.Tokens.Cached, u.Tokens.Output, u.Tokens.Estimated})
		}
	}
	for model := range totals.ByModel {
		if _, ok := r.request.Models.Prices[model]; !ok {
			return usage
		}
	}
	if all.Calls > 0 {
		usage.Cost = new(r.budget.cost.spent)
	}
	return usage
}
