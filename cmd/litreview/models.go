package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/config"
	"litreview/review"
)

// modelOptions names the models, their prices and the budget.
type modelOptions struct {
	model       string
	embedding   string
	roles       []string
	prices      []string
	temperature float64
}

func (o *modelOptions) register(cmd *cobra.Command, request *review.Request) {
	flags := cmd.Flags()
	flags.StringVar(&o.model, "model", "", "the model for every role, and any fallbacks after commas; \"none\" for the built-in engine")
	flags.StringVar(&o.embedding, "embedding-model", "", "a `model` that ranks by meaning, beside the ranking by words; \"none\" for no such model")
	flags.StringArrayVar(&o.roles, "role", nil, "the models of one role, as `ROLE=MODEL,FALLBACK`: plan, screen, extract, write or judge")
	flags.IntVar(&request.Models.ContextWindow, "context-window", 0, "`tokens` that the model can take at once (default 32768)")
	flags.Float64Var(&o.temperature, "temperature", 0, "sampling temperature (default the server's)")
	flags.StringArrayVar(&o.prices, "price", nil, "what a million tokens cost, as `[MODEL=]INPUT,OUTPUT[,CACHED]`")
	flags.IntVar(&request.Budget.Tokens, "max-tokens", 0, "spend at most this many `tokens`, input and output together")
	flags.Float64Var(&request.Budget.Cost, "max-cost", 0, "spend at most this `amount`, at the prices given")
	flags.DurationVar(&request.Budget.Time, "timeout", 0, "work for at most this long, such as 90s or 5m")
}

// prepare puts the models in the request, from the flags and then the settings.
func (o *modelOptions) prepare(cmd *cobra.Command, settings config.Settings, request *review.Request) error {
	models := &request.Models
	if cmp.Or(o.model, settings.Model) == "none" {
		settings = config.Settings{}
	} else {
		models.Default = modelList(cmp.Or(o.model, settings.Model))
	}
	if models.Embedding = strings.TrimSpace(cmp.Or(o.embedding, settings.EmbeddingModel)); models.Embedding == "none" {
		models.Embedding = ""
	}
	models.ContextWindow = cmp.Or(models.ContextWindow, settings.ContextWindow)
	if cmd.Flags().Changed("temperature") {
		models.Temperature = &o.temperature
	}
	models.Roles, models.Prices = map[review.Role][]string{}, map[string]review.Price{}
	if o.model == "" { // one --model sets every role
		for role, names := range settings.Roles {
			models.Roles[review.Role(role)] = names
		}
	}
	for _, text := range o.roles {
		role, names, _ := strings.Cut(text, "=")
		if len(modelList(names)) == 0 {
			return usagef("--role %q names no model: write it as judge=MODEL", text)
		}
		models.Roles[review.Role(role)] = modelList(names)
	}
	for name, p := range settings.Prices {
		models.Prices[name] = review.Price(p)
	}
	for _, text := range o.prices {
		if err := addPrice(models, text); err != nil {
			return err
		}
	}
	return nil
}

func modelList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

// addPrice reads one --price. One that names no model is for all of them.
func addPrice(models *review.Models, text string) error {
	names := slices.Concat(append(slices.Collect(maps.Values(models.Roles)), models.Default)...)
	figures := text
	if at := strings.LastIndexByte(text, '='); at >= 0 {
		names, figures = []string{text[:at]}, text[at+1:]
	}
	var amounts [3]float64
	parts := strings.Split(figures, ",")
	for i, part := range parts {
		amount, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || len(parts) < 2 || len(parts) > len(amounts) {
			return usagef("--price %q: give what a million input and a million output tokens cost, as in 0.27,1.10", text)
		}
		amounts[i] = amount
	}
	for _, name := range names {
		models.Prices[name] = review.Price{Input: amounts[0], Output: amounts[1], Cached: amounts[2]}
	}
	return nil
}
