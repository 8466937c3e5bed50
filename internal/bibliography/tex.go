package bibliography

import (
	"strings"
	"sync"
	"unicode/utf8"

	"litreview/internal/markup"
)

// maxTeXDepth is how deep arguments are read. Deeper ones stay as written.
const maxTeXDepth = 16

// texAccents maps an accent's command to its combining character.
var texAccents = map[string]rune{
	"`": 0x300, "'": 0x301, "^": 0x302, "~": 0x303, "=": 0x304, "u": 0x306, ".": 0x307, `"`: 0x308, "r": 0x30a,
	"H": 0x30b, "v": 0x30c, "d": 0x323, "c": 0x327, "k": 0x328, "b": 0x331, "t": 0x361,
	"hat": 0x302, "tilde": 0x303, "bar": 0x304, "dot": 0x307,
}

// texSymbols maps a command to its text. One that only sets a font has none.
var texSymbols = sync.OnceValue(func() map[string]string {
	const (
		signs = `aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß i ı j ȷ dh ð DH Ð dj đ DJ Đ th þ TH Þ ng ŋ
			alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν
			xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ
			Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω ell ℓ pm ± mp ∓ times × div ÷ cdot · le ≤ leq ≤ ge ≥ geq ≥ leqslant ≤
			geqslant ≥ ne ≠ neq ≠ approx ≈ sim ∼ simeq ≃ infty ∞ to → rightarrow → leftarrow ← circ ° degree ° prime ′
			sqrt √ in ∈ sum ∑ partial ∂ lt < gt > less < greater > minus − endash – emdash — ldots … dots … ellipsis …
			backslash \ braceleft { braceright } lbrace { rbrace } asciitilde ~ asciicircum ^ underscore _ dollar $
			quotesingle ' quotedbl " quoteleft ‘ quoteright ’ quotedblleft “ quotedblright ” registered ® trademark ™
			copyright © pounds £ sterling £ euro € S § P ¶ dag † dagger † bullet • periodcentered · perthousand ‰
			ampersand & slash / percent % log log TeX TeX LaTeX LaTeX`
		fonts = `emph it bf em rm sc sf tt sl up normal text itshape bfseries scshape upshape mathrm mathit mathbf mathsf
			mathtt mathcal mathbb boldsymbol operatorname mbox hbox ensuremath protect relax left right mkbibemph mkbibitalic
			mkbibbold NoCaseChange nocase underline small subscript xspace - /`
	)
	symbols := map[string]string{
		"textasciigrave": "`", "textbar": "|", "par": "\n\n", `\`: " ", "newline": " ", ",": " ", ";": " ", ":": " ", "!": "", "@": "", "quad": " ",
	}
	words := strings.Fields(signs)
	for i := 0; i < len(words); i += 2 {
		symbols[words[i]] = words[i+1]
	}
	for font := range strings.FieldsSeq(fonts) {
		symbols[font] = ""
	}
	return symbols
})

// fromTeX returns the text that TeX would set. A command that it does not know stays as
// written, and so do the %, & and lone $ that exports leave unescaped.
func fromTeX(s string) string {
	if !strings.ContainsAny(s, "\\{}$~-`'") {
		return s
	}
	return (&texReader{rest: s}).read()
}

type texReader struct {
	rest  string
	math  bool
	depth int
}

func (t *texReader) read() string {
	var b strings.Builder
	previous := byte(' ')
	for t.rest != "" {
		c := t.rest[0]
		t.rest = t.rest[1:]
		switch {
		case c == '\\':
			b.WriteString(t.command())
		case c == '{', c == '}', c == '_' && t.math:
		case c == '$' && (t.math || opensMath(t.rest)):
			t.math = !t.math
		case c == '^' && t.math:
			b.WriteString(raise(t.argument()))
		case c == '~' && previous != ' ' && previous != '(': // "about ~5" is no tie
			b.WriteByte(' ')
		case c == '-' && t.cut("--"):
			b.WriteString("—")
		case c == '-' && t.cut("-"):
			b.WriteString("–")
		case c == '`' && t.cut("`"):
			b.WriteString("“")
		case c == '\'' && t.cut("'"):
			b.WriteString("”")
		default:
			b.WriteByte(c)
		}
		previous = c
	}
	return b.String()
}

func raise(s string) string {
	if s == "°" || s == "′" || s == "" {
		return s
	}
	return markup.Raise(s)
}

func (t *texReader) cut(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

// opensMath tells "$x$" from the prices in "$5 to $10" and "5$ or 6$".
func opensMath(rest string) bool {
	inside, after, ok := strings.Cut(rest, "$")
	switch {
	case !ok || inside == "" || strings.HasSuffix(inside, `\`):
		return false
	case strings.ContainsAny(inside, `\^_`) && !isDigit(inside[0]):
		return true
	}
	isPrice := inside[0] == ' ' || strings.HasSuffix(inside, " ") || isDigit(inside[0]) && after != "" && isDigit(after[0])
	return !isPrice
}

// command reads what follows a backslash.
func (t *texReader) command() string {
	length := 0
	for length < len(t.rest) && isLetter(t.rest[length]) {
		length++
	}
	isWord := length > 0
	if !isWord {
		_, length = utf8.DecodeRuneInString(t.rest)
	}
	name := t.rest[:length]
	t.rest = t.rest[length:]
	if accent, ok := texAccents[name]; ok {
		return accented(t.argument(), name, accent)
	}
	switch name {
	case "textsuperscript":
		return raise(t.argument())
	case "url":
		return t.rawArgument()
	case "href", "noopsort", "hspace", "vphantom":
		t.rawArgument()
		return ""
	case "enquote", "mkbibquote":
		return "“" + t.argument() + "”"
	case "frac":
		return bracketed(t.argument()) + "/" + bracketed(t.argument())
	case "(", ")":
		t.math = name == "("
		return ""
	}
	for _, prefix := range []string{"", "text", "up"} {
		if text, ok := texSymbols()[strings.TrimPrefix(name, prefix)]; ok {
			if isWord && !t.math {
				t.rest = strings.TrimLeft(t.rest, " \n")
			}
			return text
		}
	}
	switch {
	case !isWord:
		return name
	case strings.HasPrefix(t.rest, "{"):
		return `\` + name + "{" + t.argument() + "}"
	}
	return `\` + name
}

func bracketed(term string) string {
	if strings.ContainsAny(term, "+- ") {
		return "(" + term + ")"
	}
	return term
}

func accented(letters, name string, accent rune) string {
	if letters == "" { // \~{} is a tilde
		return name
	}
	first, size := utf8.DecodeRuneInString(letters)
	if first == 'ı' {
		first = 'i'
	}
	return string([]rune{first, accent}) + letters[size:]
}

func (t *texReader) argument() string {
	raw := t.rawArgument()
	if t.depth >= maxTeXDepth {
		return raw
	}
	return (&texReader{rest: raw, math: t.math, depth: t.depth + 1}).read()
}

// rawArgument takes a group, a command or one character.
func (t *texReader) rawArgument() string {
	s := strings.TrimLeft(t.rest, " ")
	_, end := utf8.DecodeRuneInString(s)
	switch {
	case s == "" || s[0] == '}':
		return ""
	case s[0] == '{':
		group := bibScanner{rest: s[1:]}
		text, err := group.delimited('}')
		if err != nil {
			text, group.rest = s[1:], ""
		}
		t.rest = group.rest
		return text
	case s[0] == '\\':
		for end < len(s) && isLetter(s[end]) {
			end++
		}
		if t.rest = s[end:]; !t.math {
			t.cut(" ")
		}
		return s[:end]
	}
	t.rest = s[end:]
	return s[:end]
}
