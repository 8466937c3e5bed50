package bibliography

import (
	"net/url"
	"strings"
)

var (
	// JabRef and Mendeley write description:path:type, Zotero that or a path alone.
	// A drive's colon is not always escaped, and JabRef may add the file's source.
	describedFile = pattern(`^(?:[^:]*:)((?:[A-Za-z]:[/\\])?[^:]+):[^:]*(?::.*)?$`)
	drivePath     = pattern(`^/[A-Za-z]:`)
)

// attach adds a path or a file: URL. An address on the web is no file.
func (r *record) attach(name string) {
	name = strings.TrimSpace(name)
	if path, ok := strings.CutPrefix(name, "internal-pdf://"); ok { // EndNote, below its PDF folder
		name = path
	} else if path, ok := strings.CutPrefix(name, "file://"); ok {
		name = pathOfURL(path)
	}
	if name != "" && !strings.Contains(name, "://") {
		r.files = append(r.files, name)
	}
}

func pathOfURL(path string) string {
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	if strings.HasPrefix(path, "localhost/") {
		path = path[len("localhost"):]
	}
	if drivePath().MatchString(path) {
		return path[1:]
	}
	return path
}

// attachBibTeX adds the files of a "file" field.
func (r *record) attachBibTeX(field string) {
	// Escaped separators hide behind control characters while the field is cut.
	field = strings.NewReplacer(`$\backslash$:`, "\x01", `$\backslash$`, `\`, `\\`, `\`, `\:`, "\x01", `\;`, "\x02",
		`{\_}`, "_", `{\&}`, "&", `{\%}`, "%", `\&`, "&", "\n", " ").Replace(field)
	reveal := strings.NewReplacer("\x01", ":", "\x02", ";")
	for item := range strings.SplitSeq(field, ";") {
		if match := describedFile().FindStringSubmatch(item); match != nil && !strings.Contains(item, "://") {
			item = match[1]
		}
		r.attach(bracedAccent().ReplaceAllStringFunc(reveal.Replace(item), plainTeX))
	}
}

func plainTeX(s string) string { return plain(fromTeX(s)) }

var bracedAccent = pattern(`\{\\[^{}]{1,3}(?:\{[^{}]{1,2}\})?\}`)
