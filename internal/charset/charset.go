// Package charset reads text files in the encodings that people save them in.
package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// MaxBytes is the size of the largest file that Decode reads.
const MaxBytes = 256 << 20

// ErrBinary means that data is not text in any encoding.
var ErrBinary = errors.New("not a text file")

var errEncoding = errors.New("the text is not in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")

// Decode returns data as UTF-8, with "\n" between lines and no byte order mark. It reads
// UTF-8, UTF-16 and Windows-1252, and UTF-8 into which Windows-1252 was pasted. Other
// alphabets' code pages are refused where they show, but Central European ones and
// Mac Roman cannot be told from Windows-1252.
func Decode(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", fmt.Errorf("the file is larger than %d MB: split it", MaxBytes>>20)
	}
	if kind := binaryKind(data); kind != "" {
		return "", fmt.Errorf("%w: it is %s", ErrBinary, kind)
	}
	text, err := toUTF8(data)
	if err != nil {
		return "", err
	}
	text = strings.TrimSuffix(text, "\x1a") // the end mark of DOS
	if isBinary(text) {
		return "", fmt.Errorf("%w: it holds binary data", ErrBinary)
	}
	// Files that were joined have marks in the middle, and those converted twice have "\r\r\n".
	for _, pair := range [][2]string{{"\ufeff", ""}, {"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text, nil
}

func binaryKind(data []byte) string {
	for _, format := range []struct{ magic, kind string }{
		{"%PDF-", "a PDF"},
		{"PK\x03\x04", "a ZIP archive or an Office document; unpack it, or save it as text or CSV"},
		{"\xd0\xcf\x11\xe0", "an Office document; save it as text or CSV"},
		{"\x1f\x8b", "compressed with gzip; unpack it"},
		{"SQLite format 3\x00", "a database; export from the program that made it"},
		{"\x89PNG", "an image"},
		{"\xff\xd8\xff", "an image"},
	} {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return format.kind
		}
	}
	return ""
}

func toUTF8(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", errEncoding // UTF-32
	}
	if order := utf16Order(data); order != nil {
		return fromUTF16(data, order)
	}
	if utf8.Valid(data) {
		return string(data), nil
	}
	return fromWindows1252(data)
}

// utf16Order returns nil unless data is UTF-16. With no mark, that shows in the zero
// halves of spaces, digits and Latin letters, which all fall on one side.
func utf16Order(data []byte) binary.ByteOrder {
	head := data[:min(len(data), 4096)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	leans := func(side int) bool { return zeros[side] > max(1, len(head)/20, 8*zeros[1-side]) }
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")), leans(0):
		return binary.BigEndian
	case leans(1):
		return binary.LittleEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) (string, error) {
	if len(data)%2 != 0 {
		return "", errors.New("the UTF-16 text is cut off or damaged: save it again, as UTF-8")
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units)), nil
}

// fromWindows1252 keeps what is valid UTF-8 only if that is common in data:
// a pair like "É”" is valid by chance.
func fromWindows1252(data []byte) (string, error) {
	var valid, stray, crowded, run int
	for rest := data; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		rest = rest[size:]
		switch {
		case r < utf8.RuneSelf:
			run = 0
			continue
		case size > 1:
			valid++
		default:
			stray++
		}
		if run++; run > 3 {
			crowded++
		}
	}
	mixed := valid >= stray
	if !mixed && !isBinary(string(data)) && crowded > 3 && crowded*5 > stray {
		return "", errEncoding // whole words of high bytes are another alphabet
	}
	var b strings.Builder
	b.Grow(len(data) + stray)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || !mixed && r != '\ufeff' {
			r, size = charmap.Windows1252.DecodeByte(data[0]), 1
		}
		b.WriteRune(r)
		data = data[size:]
	}
	return b.String(), nil
}

// isBinary allows a few control characters, which text copied from a PDF has.
func isBinary(text string) bool {
	controls := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == 0:
			return true
		case c < ' ' && (c < '\t' || c > '\r') && c != '\x1b':
			controls++
		}
	}
	return controls > 2 && controls*25 > len(text)
}
