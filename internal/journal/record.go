package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"litreview/internal/store"
)

// A Kind says what a step or a scope stands for.
type Kind string

// The kinds of step.
const (
	Source Kind = "source"
	Model  Kind = "model"
	Person Kind = "person"
	Local  Kind = "local" // a reading of the clock, a stop at a limit
)

// The kinds of scope.
const (
	Node     Kind = "node"
	Tool     Kind = "tool"
	Decision Kind = "decision"
)

// An Outcome says how a step or a scope ended.
type Outcome string

// The outcomes. A resume runs again the steps that were Ended, Paused or Cancelled.
const (
	OK        Outcome = "ok"
	Failed    Outcome = "failed"
	Ended     Outcome = "ended" // failed, and so ended the run
	Paused    Outcome = "paused"
	Rejected  Outcome = "rejected"
	Cancelled Outcome = "cancelled"
)

// A StepID is the key under which a step is saved.
type StepID struct {
	Scope      string `json:"scope,omitempty"` // the path of its scope
	Name       string `json:"name"`
	Input      string `json:"input,omitempty"` // a hash of its kind and input
	Occurrence int    `json:"occurrence"`      // from 1, among steps alike in all else
}

// String returns a form such as "search#2/1/query (input 5f2a9c01)".
func (id StepID) String() string { return fmt.Sprintf("%s (input %.8s)", id.path(), id.Input) }

// pathEscaper keeps a name from passing as a nested or a repeated one.
var pathEscaper = strings.NewReplacer("%", "%25", "/", "%2F", "#", "%23")

func (id StepID) path() string {
	path := pathEscaper.Replace(id.Name)
	if id.Occurrence > 1 || path == "" {
		path += "#" + strconv.Itoa(id.Occurrence)
	}
	if id.Scope == "" {
		return path
	}
	return id.Scope + "/" + path
}

// A record is a scope, or one attempt at a step. Its JSON is part of the store's format.
type record struct {
	StepID // with no Input for a scope
	number int

	Kind     Kind          `json:"kind"`
	Label    string        `json:"label,omitempty"`
	Model    string        `json:"model,omitempty"`
	Role     string        `json:"role,omitempty"`
	Tokens   Tokens        `json:"tokens,omitzero"`
	Start    time.Time     `json:"start"`
	At       time.Duration `json:"at"` // the run's active time at Start
	Duration time.Duration `json:"duration,omitempty"`
	Outcome  Outcome       `json:"outcome,omitempty"`
	Message  string        `json:"message,omitempty"`
	Code     string        `json:"code,omitempty"`
	Blamed   bool          `json:"blamed,omitempty"` // see Journal.BlameFailures
}

func byNumber(a, b *record) int { return cmp.Compare(a.number, b.number) }

func (r *record) isStep() bool { return r.Input != "" }

// settled reports whether a plain resume takes the attempt as final.
func (r *record) settled() bool {
	return r.Outcome == OK || r.Outcome == Rejected || r.Outcome == Failed && !r.Blamed
}

// answers reports whether the attempt is used in place of running the step.
func (r *record) answers(mode Mode) bool {
	return mode == Replay || r.settled() && (mode != Retry || r.Outcome != Failed)
}

func (r *record) entry(value []byte) store.Entry {
	data, _ := json.Marshal(r) // strings, integers and the present time always encode
	return store.Entry{Number: r.number, Record: data, Value: value}
}

// load returns a run's records in the order in which they began.
func load(ctx context.Context, st *store.Store, id string) ([]*record, error) {
	entries, err := st.Entries(ctx, id)
	if err != nil {
		return nil, err
	}
	records := make([]*record, len(entries))
	for i, entry := range entries {
		records[i] = &record{number: entry.Number}
		if err := json.Unmarshal(entry.Record, records[i]); err != nil {
			cause := fmt.Errorf("entry %d of run %s: %w", entry.Number, id, err)
			return nil, &store.Error{Path: st.Path(), Fault: store.ErrDamaged, Cause: cause}
		}
	}
	return records, nil
}

// maxText is the length in bytes at which a label or an error's message is cut.
const maxText = 4096

// clean returns text as it will be after a trip through JSON.
func clean(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func clip(text string) string {
	if len(text) > maxText {
		text = strings.ToValidUTF8(text[:maxText], "") + "…"
	}
	return clean(text)
}
