package progress

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestPlainLinesAreFew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		d := New(&out)
		d.Update("search", "one")
		d.Update("search", "two")
		time.Sleep(plainGap)
		d.Update("search", "three")
		d.Update("reader", "four")
		d.Clear()
		if want := "search: one\nsearch: three\nreader: four\n"; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}

func TestLiveLineFitsAndGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		d := New(&out)
		d.columns = func() int { return 20 }
		d.Update("search", "益生菌能否预防腹泻")
		time.Sleep(frameTime * 3 / 2)
		fmt.Fprintln(d, "warning: slow")
		time.Sleep(frameTime)
		d.Clear()
		time.Sleep(time.Minute)
		want := eraseLine + "/ 0s  search: 益生" + eraseLine + "warning: slow\n" + eraseLine + "- 0s  search: 益生" + eraseLine
		if out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}

func TestHoldKeepsTheScreenAndLosesNoWarning(t *testing.T) {
	var out strings.Builder
	d := New(&out)
	release := d.Hold()
	d.Update("search", "one")
	fmt.Fprintln(d, "warning: slow")
	out.WriteString("prompt\n")
	release()
	if want := "prompt\nwarning: slow\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
