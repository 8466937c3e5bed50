package pdf

import (
	"math"
	"slices"
)

// maxStacks bounds the stacks that are searched and sorted. A page with more is a table or a plot.
const maxStacks = 400

// A stack is a run of lines, each right under the one before.
type stack struct {
	lines               []line
	x0, x1, top, bottom float64
}

// stacks groups a page's lines and returns the groups in reading order.
func stacks(lines []line) []*stack {
	var all []*stack
	for _, l := range lines {
		var s *stack
		for _, other := range slices.Backward(all[max(0, len(all)-maxStacks):]) {
			if other.takes(l) {
				s = other
				break
			}
		}
		if s == nil {
			s = &stack{x0: l.x0, x1: l.x1, top: l.y - l.size}
			all = append(all, s)
		}
		s.add(l)
	}
	if len(all) > maxStacks {
		return all
	}
	// The order of drawing is mostly right. It gives way only where the layout contradicts it.
	ordered, visited := make([]*stack, 0, len(all)), map[*stack]bool{}
	var visit func(*stack)
	visit = func(s *stack) {
		visited[s] = true
		for _, other := range all {
			if !visited[other] && other.precedes(s) {
				visit(other)
			}
		}
		ordered = append(ordered, s)
	}
	for _, s := range all {
		if !visited[s] {
			visit(s)
		}
	}
	return ordered
}

func (s *stack) takes(l line) bool {
	last := s.lines[len(s.lines)-1]
	if s.resumes(l) {
		return true
	}
	drop := l.y - last.y
	return drop > 0.5*l.size && drop < 2.8*max(l.size, last.size) && math.Abs(l.size-last.size) < 0.6 &&
		l.x0 < last.x1+2*l.size && l.x1 > last.x0-2*l.size && l.x0 < s.x1 && l.x1 > s.x0 &&
		(len(s.lines) < 3 || l.x1-l.x0 < 1.5*(s.x1-s.x0))
}

// resumes reports whether l is the rest of the last line, cut off by a wide space or a formula.
func (s *stack) resumes(l line) bool {
	last := s.lines[len(s.lines)-1]
	return math.Abs(l.y-last.y) < 0.3*l.size && l.x0 > last.x1-l.size && l.x1 < s.x1+l.size/2 && len(s.lines) > 1 && len(last.words) < 100
}

func (s *stack) add(l line) {
	if len(s.lines) > 0 && s.resumes(l) {
		last := &s.lines[len(s.lines)-1]
		*last = newLine(slices.Concat(last.words, l.words), l.page)
		return
	}
	s.lines = append(s.lines, l)
	s.x0, s.x1, s.bottom = min(s.x0, l.x0), max(s.x1, l.x1), l.y
}

// precedes reports whether s must be read before t: it is above t, or a column to its left.
func (s *stack) precedes(t *stack) bool {
	if s.x0 < t.x1 && t.x0 < s.x1 {
		return s.bottom < t.top+1
	}
	// A column may open with one line, level with the heading over the column beside it.
	top := s.top
	if len(t.lines) == 1 {
		top -= 2 * s.lines[0].size
	}
	return s.x1 <= t.x0 && top < t.bottom && t.top < s.bottom && len(s.lines) > 1
}
