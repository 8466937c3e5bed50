package charset

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func encode(t rapid.TB, e encoding.Encoding, text string) string {
	data, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEverySavedFormGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"dose", "naïve", "5 µg", "€3", "“so”", "Größe", "1–2", "\n", "\t"}), 2, 40)
		want := strings.Join(words.Draw(t, "words"), " ")
		saved := strings.ReplaceAll(want, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r", "\r\r\n"}).Draw(t, "break"))
		for _, e := range encodings {
			if got, err := Decode([]byte(encode(t, e, saved))); got != want || err != nil {
				t.Fatalf("%v: got %q, %v; want %q", e, got, err, want)
			}
		}
	})
}

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"empty":             {"", ""},
		"joined files":      {"\ufeffa\n\ufeffb\x1a", "a\nb"},
		"pasted into UTF-8": {"α and β in a caf\xe9", "α and β in a café"},
		"UTF-8 by chance":   {"\x93CAF\xc9\x94 d\xe9j\xe0", "“CAFÉ” déjà"},
		"beyond 16 bits":    {"\xff\xfe\x35\xd8\x65\xdc", "𝑥"},
	} {
		if got, err := Decode([]byte(c.data)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		data, want string
		binary     bool
	}{
		{"%PDF-1.7\nplain so far", "PDF", true},
		{"PK\x03\x04", "ZIP", true},
		{"text\x00\x00text", "binary", true},
		{"\x01\x02\x03\x04\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8", "binary", true},
		{"\xff\xfea\x00b", "cut off", false},
		{encode(t, charmap.Windows1251, "Исследование сна у взрослых"), "save it as UTF-8", false},
		{encode(t, japanese.ShiftJIS, "成人の睡眠に関する研究について"), "save it as UTF-8", false},
		{encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "text"), "save it as UTF-8", false},
	} {
		_, err := Decode([]byte(c.data))
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrBinary) != c.binary {
			t.Errorf("Decode(%q): %v; want %q", c.data, err, c.want)
		}
	}
	if _, err := Decode(make([]byte, MaxBytes+1)); err == nil || !strings.Contains(err.Error(), "256 MB") {
		t.Errorf("past the limit: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "\x00a\x00b", "caf\xe9 α"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := Decode(data); !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\ufeff") {
			t.Errorf("not clean: %q", text)
		}
	})
}
