package bench

import (
	"errors"
	"math"
	"testing"

	"litreview/review"
)

func TestCompareRefusesAToleranceThatMeansNothing(t *testing.T) {
	for _, tolerance := range []float64{math.NaN(), math.Inf(1), -0.1} {
		if _, err := Compare(&Results{}, &Results{}, tolerance); !errors.Is(err, review.ErrInvalid) {
			t.Errorf("a tolerance of %v gives %v", tolerance, err)
		}
	}
}
