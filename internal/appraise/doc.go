// Package appraise reads, by rules alone, what a sentence and a paper are:
// whether a sentence is the paper's own finding, which way the finding points,
// and what kind of study the paper reports.
//
// The rules are tables of English cue phrases, kept in the files named cues_*.go
// in the notation that [phrasebook] describes. They leave a value empty or
// unclear sooner than guess. Every function is safe for concurrent use.
package appraise
