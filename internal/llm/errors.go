package llm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// The codes of an Error. They are stable, and may be saved.
const (
	Quota           = "quota"            // out of credit, or at a daily limit
	Auth            = "auth"             // the key is missing or wrong
	ModelNotFound   = "model_not_found"  // or the address is not that of an API
	ContextOverflow = "context_overflow" // a shorter prompt may work
	Length          = "length"           // the reply was cut at the output limit
	Unreachable     = "unreachable"      // down, silent, busy or cut off, after retries
	Refused         = "refused"          // the server or the model will not take this request
	BadReply        = "bad_reply"        // empty, malformed, or not of the shape asked for
)

// An Error is a failed call. Its message gives the cause and the way out, on
// one line, and never holds the key.
type Error struct {
	Code    string
	Message string
	Status  int   // the HTTP status or its like in the body, or 0
	Usage   Usage // what the call cost all the same
}

func (e *Error) Error() string { return e.Message }

// Code returns the code of the Error in err, or "".
func Code(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}

// A fault is one failed attempt, in the server's words. Those may hold the
// key, so a fault leaves the package only through explain.
type fault struct {
	code     string
	status   int
	detail   string
	evidence string // all that the server said of it, in lower case
	attempts int    // how many are worthwhile; 0 if a retry cannot help
	wait     time.Duration
}

func (f *fault) Error() string { return f.code }

// explain turns err into the error that a caller sees.
func (c *Client) explain(ctx context.Context, err error, model string, usage Usage) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	f, ok := errors.AsType[*fault](err)
	if !ok {
		f = &fault{code: BadReply, detail: err.Error()}
	}
	detail := f.detail
	if f.status != 0 {
		detail = strings.TrimSuffix(fmt.Sprintf("%d: %s", f.status, detail), ": ")
	}
	what, wayOut := c.wording(f, model)
	message := fmt.Sprintf("%s (%s): %s", c.redact(what), clip(c.redact(detail), 300), wayOut)
	return &Error{Code: f.code, Message: message, Status: f.status, Usage: usage}
}

const emptyReply = "it is empty"

func (c *Client) wording(f *fault, model string) (what, wayOut string) {
	server := "the model server at " + c.opts.BaseURL
	switch {
	case f.code == Quota:
		return "the quota for " + model + " is spent", "add credit or wait for it to renew, then resume the run"
	case f.code == Auth && c.opts.APIKey == "":
		return server + " needs a key", "set OPENAI_API_KEY"
	case f.code == Auth:
		return server + " did not accept the key", "check that OPENAI_API_KEY belongs to this provider"
	case f.code == ModelNotFound:
		return server + " has no model " + model, "check --model, and that OPENAI_BASE_URL is the API's address, which usually ends in /v1"
	case f.code == ContextOverflow:
		return "the prompt is too long for " + model, "lower --context-window, or give the server a larger context"
	case f.code == Length:
		return model + " ran out of tokens before it finished", "use a model that thinks less, or give the server a larger context"
	case f.code == Unreachable && f.status == 429:
		return server + " is limiting requests", "lower the requests per minute, or try again later"
	case f.code == Unreachable:
		return server + " gave no whole answer", "check that it is running and that OPENAI_BASE_URL is right, or try again later"
	case f.code == Refused && containsAny(f.evidence, "enable-auto-tool-choice", "--jinja", "support tool"):
		return server + " cannot call tools with " + model, "start it with tool calling on (vLLM: --enable-auto-tool-choice and --tool-call-parser; llama.cpp: --jinja), or use --mode workflow"
	case f.code == Refused:
		return "the request to " + model + " was refused", "try another --model, or run litreview doctor"
	case f.detail == emptyReply:
		return "the reply from " + model + " cannot be used", "a server may drop a tool call that is malformed, so try another --model, or --mode workflow"
	default:
		return "the reply from " + model + " cannot be used", "check that OPENAI_BASE_URL is an OpenAI-compatible API, or try another --model"
	}
}

const hiddenKey = "[key]"

// redact makes a server's text one printable line without the key, or any word
// that shows part of it, as "sk-abc***xyz" does.
func (c *Client) redact(text string) string {
	const part = 8
	key := c.opts.APIKey
	words := strings.Fields(oneLine(text))
	for i, word := range words {
		leaks := key != "" && (strings.Contains(word, "***") || strings.Trim(word, `"'.,:;()`) == key)
		// A short key is a stand-in such as "ollama", and may be part of any word.
		for j := 0; len(key) >= minSecret && j+part <= len(key) && !leaks; j++ {
			leaks = strings.Contains(word, key[j:j+part])
		}
		if leaks {
			words[i] = hiddenKey
		}
	}
	return strings.Join(words, " ")
}

// minSecret is the length from which a key cannot be an ordinary word.
const minSecret = 12

// redactReply takes the key out of a message, which will be saved.
func (c *Client) redactReply(message []byte) []byte {
	if len(c.opts.APIKey) < minSecret {
		return message
	}
	return bytes.ReplaceAll(message, bytes.Trim(mustJSON(c.opts.APIKey), `"`), []byte(hiddenKey))
}

// clip cuts s to about n bytes.
func clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n], "") + "…"
}

// oneLine makes text safe to print in a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}
