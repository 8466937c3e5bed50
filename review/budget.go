package review

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"litreview/internal/journal"
	"litreview/internal/tools"
)

// A Budget bounds a run, over all its resumes. A zero field is no bound. A limit
// ends the research and not the run: part of each is held back to write up what was found.
type Budget struct {
	// Tokens bounds input and output together.
	Tokens int `json:"tokens,omitempty"`
	// Cost is at the prices in [Models].
	Cost float64 `json:"cost,omitempty"`
	// Time is the time spent working, without any wait for a person.
	Time time.Duration `json:"time_ns,omitempty"`
}

// ErrBudget means that a call was not made, or was cut short, because a limit was reached.
// The report says so by itself.
var ErrBudget = errors.New("the budget ran out")

func (b Budget) validate(models Models) error {
	if b.Tokens < 0 || b.Time < 0 || !(b.Cost >= 0) || math.IsInf(b.Cost, 0) {
		return invalid("a budget must be a number from zero up")
	}
	for _, model := range append(models.all(), models.Embedding) {
		if _, ok := models.Prices[model]; !ok && model != "" && b.Cost > 0 {
			return invalid("a limit on cost needs the prices of %s: give them with --price", model)
		}
	}
	return nil
}

// heldBack is the part of a budget that only the write-up may spend.
const heldBack = 0.3

// A purse is one branch's part of one limit.
type purse struct{ total, reserve, spent float64 }

func newPurse(limit float64) purse {
	if limit == 0 {
		return purse{total: math.Inf(1)}
	}
	return purse{total: limit, reserve: heldBack * limit}
}

func (p purse) left(writeUp bool) float64 {
	if writeUp {
		return p.total - p.spent
	}
	return p.total - p.reserve - p.spent
}

// A wallet is a branch's part of the budget. It is shared out before a fan-out,
// so that what one branch may spend never depends on another's timing.
type wallet struct{ tokens, cost purse }

func (w wallet) share(n int) wallet {
	part := func(p purse) purse {
		return purse{total: p.left(true) / float64(n), reserve: min(p.reserve, p.left(true)) / float64(n)}
	}
	return wallet{part(w.tokens), part(w.cost)}
}

func (w *wallet) spend(price Price, input, cached, output int) {
	w.tokens.spent += float64(input + output)
	w.cost.spent += price.of(input, cached, output)
}

// tightest names the limit of which the greatest part is spent.
func (w wallet) tightest() string {
	if math.IsInf(w.tokens.total, 1) || w.cost.spent/w.cost.total > w.tokens.spent/w.tokens.total {
		return "cost"
	}
	return "tokens"
}

// minReply is the room, in tokens, below which a reply is not worth asking for.
const minReply = 256

// afford returns how many tokens of reply the budget allows after a prompt, or ErrBudget.
func (r *Run) afford(ctx context.Context, price Price, input int, writeUp bool) (int, error) {
	byTokens, byCost := r.budget.tokens.left(writeUp)-float64(input), r.budget.cost.left(writeUp)-price.of(input, 0, 0)
	if byCost >= 0 {
		byCost = (byCost + 1e-12) / price.of(0, 0, 1)
	}
	switch {
	case byTokens < minReply:
		return 0, r.exhausted("tokens")
	case byCost < minReply:
		return 0, r.exhausted("cost")
	}
	return int(min(byTokens, byCost, math.MaxInt32)), r.checkTime(ctx, writeUp)
}

// checkTime returns ErrBudget if time is up. The answer is a step, so that a replay gets the same one.
func (r *Run) checkTime(ctx context.Context, writeUp bool) error {
	if r.request.Budget.Time == 0 {
		return nil
	}
	up, err := journal.Step(ctx, r.scope, journal.Call{Kind: journal.Local, Name: "time"}, func(context.Context) (bool, error) {
		return r.timeLeft(writeUp) <= 0, nil
	})
	if up {
		return r.exhausted("time")
	}
	return err
}

func (e *execution) timeLeft(writeUp bool) time.Duration {
	limit := e.request.Budget.Time
	if !writeUp && len(e.request.Models.all()) > 0 {
		limit -= time.Duration(heldBack * float64(limit))
	}
	return limit - e.journal.Active()
}

// timeFor returns how long a model call may take. A planner leaves time to search.
func (e *execution) timeFor(role Role, writeUp bool) time.Duration {
	if role == Planner {
		return e.timeLeft(writeUp) / 2
	}
	return e.timeLeft(writeUp)
}

// outOfTime is the code of a step that the time limit cut short.
const outOfTime = tools.OutOfTime

// inTime runs a step's effect, and ends it at the time limit with a failure that is saved.
func (e *execution) inTime(ctx context.Context, writeUp bool, effect func(context.Context) error) error {
	return e.inTimeOf(ctx, e.timeLeft(writeUp), effect)
}

func (e *execution) inTimeOf(ctx context.Context, allowed time.Duration, effect func(context.Context) error) error {
	if e.request.Budget.Time == 0 {
		return effect(ctx)
	}
	bounded, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	err := bounded.Err()
	if err == nil {
		err = effect(bounded)
	}
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return journal.WithCode(errors.New("the time limit was reached"), outOfTime)
	}
	return err
}

// exhausted notes in the report that a limit was reached, and returns ErrBudget.
func (r *Run) exhausted(limit string) error {
	b := r.request.Budget
	amount := map[string]string{"tokens": fmt.Sprint(b.Tokens), "cost": fmt.Sprint(b.Cost), "time": b.Time.String()}[limit]
	r.Warn(LimitReached, wordsFor(r.request.Question).Text("limit."+limit, amount))
	return ErrBudget
}
