package journal

import "time"

// A Scope is a place in a run: a node, a branch of a fan-out, a sub-agent, a
// tool call. Steps are keyed by it, and it shows in the trace even with none.
//
// Its methods are safe for concurrent use, but children of one name, and steps
// of one name and input, are told apart by their order. Make those in one
// goroutine.
type Scope struct {
	journal *Journal
	parent  *Scope
	path    string
	record  *record
	entered time.Duration // active time, in this execution
	wasCut  bool          // an earlier execution was killed inside it

	seen   map[StepID]int // occurrences so far
	totals Totals
}

// Child returns a new scope of kind Node inside s. It costs no write of its own.
func (s *Scope) Child(name string) *Scope { return s.Begin(Node, name, "") }

// Begin is Child with a kind, and a label for the trace.
func (s *Scope) Begin(kind Kind, name, label string) *Scope {
	j := s.journal
	j.mu.Lock()
	defer j.mu.Unlock()
	id := s.nextID(name, "")
	child := &Scope{journal: j, parent: s, path: id.path(), entered: j.clock.read()}
	if child.record = j.scopes[child.path]; child.record == nil {
		child.record = j.newRecord(id)
	} else {
		child.wasCut = child.record.Outcome == ""
	}
	child.record.Kind, child.record.Label = kind, clip(label)
	child.record.Outcome, child.record.Message = "", ""
	j.unsaved[child.record.number] = child.record
	if kind == Tool {
		s.count(child.record)
	}
	return child
}

// Label sets the text that the trace shows beside the scope's name.
func (s *Scope) Label(label string) {
	s.update(func(r *record) { r.Label = clip(label) })
}

// End records the scope's time and how it ended. It is optional: a scope that is
// never ended has no outcome, and lasts as long as what it holds.
func (s *Scope) End(err error) {
	s.update(func(r *record) {
		now := s.journal.clock.read()
		r.Duration += now - s.entered
		if s.wasCut {
			r.Duration = now - r.At
		}
		s.entered = now
		r.Outcome, r.Message = outcomeOf(err), ""
		if err != nil {
			r.Message = clip(err.Error())
		}
	})
}

// Note puts a decision, such as a permission given, in the trace.
func (s *Scope) Note(name, label string) { s.Begin(Decision, name, label).End(nil) }

// Path names the scope in its run, as in "extract#2/3". The root's is empty.
func (s *Scope) Path() string { return s.path }

func (s *Scope) update(change func(*record)) {
	if s.parent == nil {
		return // the root is the run, which the store describes
	}
	s.journal.mu.Lock()
	defer s.journal.mu.Unlock()
	change(s.record)
	s.journal.unsaved[s.record.number] = s.record
}

// nextID counts one more occurrence. The caller holds the journal's lock.
func (s *Scope) nextID(name, input string) StepID {
	id := StepID{Scope: s.path, Name: clean(name), Input: input}
	if s.seen == nil {
		s.seen = map[StepID]int{}
	}
	s.seen[id]++
	id.Occurrence = s.seen[id]
	return id
}

// newRecord begins a record now. The caller holds the journal's lock.
func (j *Journal) newRecord(id StepID) *record {
	j.last++
	return &record{StepID: id, number: j.last, Start: time.Now().UTC(), At: j.clock.read()}
}
