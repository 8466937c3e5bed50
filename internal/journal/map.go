package journal

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
)

// Map calls branch for each item, at most limit at once and starting in input
// order, and returns the results in that order. It opens one scope called name,
// and inside it one for each branch.
//
// Every branch runs to its end whatever its siblings do, so that no paid call is
// lost. The error is the gravest that a branch returned, and the first in input
// order among equals: a fault or a *Panic, a Fatal error, a cancellation, a
// rejection, a pause, and last any other. The results are returned even then.
func Map[In, Out any](ctx context.Context, s *Scope, name string, limit int, items []In,
	branch func(context.Context, *Scope, In) (Out, error),
) ([]Out, error) {
	results := make([]Out, len(items))
	fanOut := s.Child(name)
	if len(items) == 0 {
		fanOut.End(nil)
		return results, nil
	}
	errs := make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(max(limit, 1))
	turn := make(chan struct{})
	for i, item := range items {
		group.Go(func() error {
			// Made here so that its time leaves out the wait for a free slot.
			scope := fanOut.Child(strconv.Itoa(i + 1))
			turn <- struct{}{}
			defer func() {
				if value := recover(); value != nil {
					errs[i] = &Panic{Scope: scope.path, Value: value, Stack: debug.Stack()}
				}
				scope.End(errs[i])
			}()
			if errs[i] = ctx.Err(); errs[i] == nil {
				results[i], errs[i] = branch(ctx, scope, item)
			}
			return nil
		})
		<-turn
	}
	_ = group.Wait() // the errors are in errs
	err := slices.MaxFunc(errs, func(a, b error) int { return cmp.Compare(gravityOf(a), gravityOf(b)) })
	fanOut.End(err)
	return results, err
}
