package appraise

import "sync"

const (
	null cue = 1 << iota
	affirmed
)

var directionBook = sync.OnceValue(func() *phrasebook { return compile(directionPhrases) })

var directionPhrases = table{
	null: `
		@not ~3 @signif|differ*|difference*|different
		similar|comparable`,
	affirmed: `@signif`,
}
