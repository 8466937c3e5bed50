package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// An errorBody is the union of the ways in which servers report a failure.
type errorBody struct {
	Error    json.RawMessage `json:"error"` // an errorObject or a string
	Detail   json.RawMessage `json:"detail"`
	BaseResp struct {
		StatusCode int    `json:"status_code"`
		StatusMsg  string `json:"status_msg"`
	} `json:"base_resp"`
}

type errorObject struct {
	Message  string          `json:"message"`
	Code     json.RawMessage `json:"code"` // a string or an HTTP status
	Metadata struct {
		Raw json.RawMessage `json:"raw"`
	} `json:"metadata"`
	Details []struct {
		RetryDelay string `json:"retryDelay"`
	} `json:"details"`
}

// miniMaxStatus gives the HTTP status that each of MiniMax's codes stands for.
var miniMaxStatus = map[int]int{
	1000: http.StatusInternalServerError,
	1001: http.StatusGatewayTimeout,
	1002: http.StatusTooManyRequests,
	1004: http.StatusUnauthorized,
	1008: http.StatusPaymentRequired,
}

func (b errorBody) failed() bool { return present(b.Error) || b.BaseResp.StatusCode != 0 }

// classify reads a failure. The status is 200 for one inside a reply.
func classify(status int, wait time.Duration, body []byte) *fault {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	// A part that does not decode stays empty, and the body speaks for itself.
	var outer errorBody
	_ = json.Unmarshal(body, &outer)
	if present(outer.Error) {
		body = outer.Error
	}
	var inner errorObject
	_ = json.Unmarshal(body, &inner)

	f := &fault{status: status, wait: wait, evidence: strings.ToLower(string(body))}
	f.detail = cmp.Or(inner.Message, outer.BaseResp.StatusMsg, textOf(outer.Detail), textOf(body))
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) {
		f.detail, f.evidence = "a web page", ""
	}
	if upstream := textOf(inner.Metadata.Raw); upstream != "" {
		f.detail += ": " + upstream
	}
	for _, d := range inner.Details {
		f.wait = cmp.Or(f.wait, parseWait(strings.TrimSuffix(d.RetryDelay, "s"), time.Second))
	}
	if status == http.StatusOK {
		f.status = http.StatusBadGateway
		if n, err := strconv.Atoi(textOf(inner.Code)); err == nil && n >= 400 && n < 600 {
			f.status = n
		} else if code := outer.BaseResp.StatusCode; code != 0 {
			f.status = cmp.Or(miniMaxStatus[code], http.StatusBadRequest)
		} else if strings.Contains(f.evidence, "invalid_request_error") {
			f.status = http.StatusBadRequest
		}
	}
	f.code = f.diagnose()
	if f.code == Unreachable && f.status >= 400 {
		f.attempts = math.MaxInt
	}
	return f
}

func (f *fault) diagnose() string {
	says := func(words ...string) bool { return containsAny(f.evidence, words...) }
	switch {
	case f.status == http.StatusPaymentRequired && f.wait > 0:
		return Unreachable
	// Gemini says "exceeded your current quota" of a minute's limit too.
	case f.status == http.StatusPaymentRequired,
		says("insufficient_quota", "insufficient balance", "credit balance", "key limit exceeded"),
		f.status == http.StatusTooManyRequests && f.wait == 0 && says("per day", "per-day"),
		f.status == http.StatusTooManyRequests && says("perday"):
		return Quota
	case f.status == http.StatusTooManyRequests:
		return Unreachable
	case f.status == http.StatusRequestEntityTooLarge,
		says("exceeds the context window", "context_length_exceeded", "maximum context length is",
			"exceeds the available context size", "context size has been exceeded", "context window exceeds limit", "prompt is too long"),
		says("input token count") && says("exceeds the maximum"):
		return ContextOverflow
	case says("model_not_found", "model not exist", "not a valid model", "unknown model"):
		return ModelNotFound
	case f.status == http.StatusUnauthorized, says("api key not valid", "api_key_invalid", "valid api key"),
		f.status == http.StatusForbidden && !says("moderation", "flagged"):
		return Auth
	// OpenRouter answers 404 when no route takes a parameter.
	case f.status == http.StatusNotFound && !says("that support"), f.status == http.StatusMethodNotAllowed:
		return ModelNotFound
	// llama.cpp answers 500 to a request that it can never serve.
	case f.status == http.StatusNotImplemented,
		f.status == http.StatusInternalServerError && says("schema", "grammar", "response_format", "tool_choice", "--jinja", "with stream"):
		return Refused
	case f.status >= 500, f.status == http.StatusRequestTimeout, f.status < 400:
		return Unreachable
	default:
		return Refused
	}
}

func present(raw json.RawMessage) bool {
	return len(raw) > 0 && string(raw) != "null" && string(raw) != `""`
}

// textOf returns the string that raw holds, or else raw itself.
func textOf(raw []byte) string {
	var s string
	if json.Unmarshal(raw, &s) != nil {
		return string(raw)
	}
	return s
}
