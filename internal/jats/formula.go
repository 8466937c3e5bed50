package jats

import (
	"strings"

	"litreview/internal/markup"
)

// formula writes one of a formula's forms: its MathML as a line of text, else its TeX.
func (l *line) formula(n *node) {
	holder := &node{kids: []*node{n}}
	if math := holder.first("math"); math != nil {
		l.write(mathText(math))
	} else if tex := holder.first("tex-math"); tex != nil {
		l.write(texText(rawText(tex)))
	} else {
		l.content(n)
	}
}

// texText strips the LaTeX document that publishers wrap around each formula.
func texText(s string) string {
	if _, body, ok := strings.Cut(s, `\begin{document}`); ok {
		s, _, _ = strings.Cut(body, `\end{document}`)
	}
	if s = strings.Trim(s, "$ "); s == "" {
		return ""
	}
	return "$" + s + "$"
}

func mathText(n *node) string {
	switch n.name {
	case "mi", "mn", "mo", "mtext", "ms":
		return string(appendRaw(nil, n))
	case "mspace":
		return " "
	case "annotation", "annotation-xml", "mphantom":
		return ""
	}
	var args []string
	for _, kid := range n.kids {
		if kid.name != "" {
			args = append(args, mathText(kid))
		}
	}
	switch {
	case n.name == "msup" && len(args) == 2:
		return args[0] + markup.Raise(args[1])
	case n.name == "msubsup" && len(args) == 3:
		return args[0] + args[1] + markup.Raise(args[2])
	case n.name == "mfrac" && len(args) == 2:
		return grouped(args[0]) + "/" + grouped(args[1])
	case n.name == "mroot" && len(args) == 2:
		return markup.Raise(args[1]) + "√" + grouped(args[0])
	case n.name == "msqrt":
		return "√" + grouped(strings.Join(args, ""))
	case n.name == "mfenced":
		return "(" + strings.Join(args, ",") + ")"
	case n.name == "mtable" || n.name == "mtr":
		return strings.Join(args, " ")
	}
	return strings.Join(args, "")
}

func grouped(s string) string {
	if strings.ContainsAny(s, "+-−×·*/ ") {
		return "(" + s + ")"
	}
	return s
}
