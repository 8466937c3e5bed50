package main

import (
	"cmp"
	"net/url"
	"strings"

	"litreview/modes/harness"
	"litreview/modes/react"
	"litreview/modes/workflow"
	"litreview/review"
)

var modeNames = []string{"workflow", "react", "harness"}

func openMode(name string) (review.Mode, error) {
	for _, mode := range []review.Mode{workflow.Mode{}, react.Mode{}, harness.Mode{}} {
		if mode.Name() == name {
			return mode, nil
		}
	}
	return nil, usagef("unknown mode %q: use %s", name, strings.Join(modeNames, ", "))
}

// configure returns what a run is done with, but for its progress and its approver.
func (a *app) configure(o researchOptions) (review.Config, error) {
	config := review.Config{Home: a.settings.Home, CacheLimit: a.settings.CacheLimitMB << 20}
	config.Server = review.Server{BaseURL: a.settings.BaseURL, APIKey: a.settings.APIKey, RequestsPerMinute: a.settings.RequestsPerMinute}
	var err error
	if config.Mode, err = openMode(o.mode); err != nil {
		return config, err
	}
	config.Sources, err = a.openSources(o.sources)
	return config, err
}

// addresses names the settings that are noted with a run, so that a resume goes to the same servers.
func (a *app) addresses() map[string]*string {
	return map[string]*string{"europepmc_url": &a.settings.EuropePMCURL, "arxiv_url": &a.settings.ArxivURL, "base_url": &a.settings.BaseURL}
}

// notes returns what the command line must keep with a run to resume it. It holds no password.
func (a *app) notes(o researchOptions) map[string]string {
	notes := map[string]string{}
	if o.sources.papers != "" {
		notes["papers"] = o.sources.papers
	}
	for name, address := range a.addresses() {
		if u, err := url.Parse(*address); err == nil && *address != "" {
			notes[name] = (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
		}
	}
	return notes
}

// storedInputs returns what a stored run reads, with more files.
func storedInputs(saved review.Saved, more ...string) inputs {
	return inputs{files: more, papers: saved.Request.Notes["papers"]}
}

// reconfigure returns what a stored run was done with. A server's address may have been set anew.
func (a *app) reconfigure(saved review.Saved) (review.Config, error) {
	notes := saved.Request.Notes
	for name, address := range a.addresses() {
		*address = cmp.Or(*address, notes[name])
	}
	return a.configure(researchOptions{
		mode: saved.Mode, request: saved.Request,
		sources: sourceOptions{names: saved.Sources, papers: notes["papers"]},
	})
}
