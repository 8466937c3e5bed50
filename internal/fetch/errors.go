package fetch

import (
	"errors"
	"strings"
	"unicode"
)

// The kinds of failure. Every [Error] matches one of them in [errors.Is].
var (
	ErrUnreachable = errors.New("cannot be reached")
	ErrThrottled   = errors.New("is limiting requests")
	ErrUnavailable = errors.New("is not working")
	ErrRefused     = errors.New("refused the request")
	ErrBadReply    = errors.New("sent a reply that cannot be used")
)

// An Error is a failed request, worded for users. It names the host, and no other part of the address.
type Error struct {
	Service string
	Host    string
	Kind    error
	Detail  string
	// Status and Body are the reply's, if it had a status other than 200.
	Status int
	Body   []byte

	final bool // trying again cannot help
}

func (e *Error) Error() string {
	text := e.Service + " (" + e.Host + ") " + e.Kind.Error() + ": " + printable(e.Detail)
	switch {
	case errors.Is(e.Kind, ErrUnreachable):
		return text + "; check the network"
	case errors.Is(e.Kind, ErrThrottled), errors.Is(e.Kind, ErrUnavailable):
		return text + "; try again later"
	}
	return text
}

func (e *Error) Unwrap() error { return e.Kind }

// Refused is for [Request.Read] to report a refusal that came under status 200. It is not retried.
func Refused(reason string) error {
	return &Error{Kind: ErrRefused, Detail: reason, final: true}
}

// Throttled is for [Request.Read] to report throttling that came under status 200.
func Throttled(reason string) error {
	return &Error{Kind: ErrThrottled, Detail: reason}
}

// Unusable is for [Request.Read] to report a bad reply that would be the same again. It is not retried.
func Unusable(reason string) error {
	return &Error{Kind: ErrBadReply, Detail: reason, final: true}
}

// printable makes a server's words one short line that is safe in a terminal.
func printable(s string) string {
	const limit = 300
	s = strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return s
}
