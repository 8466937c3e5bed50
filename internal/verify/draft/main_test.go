package draft

import (
	"flag"
	"testing"
)

// TestMain makes the property tests repeatable. The command line can still override it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "200")
	m.Run()
}
