package llm

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// DefaultBaseURL is used when Options names no server.
const DefaultBaseURL = "https://api.openai.com/v1"

// Options configures a Client. Every field may be left zero.
type Options struct {
	BaseURL string // "/v1" is added to a bare host
	APIKey  string

	RequestsPerMinute int // 0 is no limit
	MaxInFlight       int // default 4

	// There is no limit on a whole call, since a slow server that is still
	// writing is healthy. The defaults are 5 and 2 minutes, or 30 and 5 for a
	// server on this machine or a private address.
	FirstTokenTimeout time.Duration
	IdleTimeout       time.Duration // between tokens

	Attempts int           // at a passing fault; default 5
	Backoff  time.Duration // the first wait, doubled each time; default 1 s
}

// A Client calls one server. It is safe for concurrent use, and its limits are
// shared by all its calls.
type Client struct {
	opts    Options
	http    *http.Client
	limiter *rate.Limiter
	slots   chan struct{}

	mu        sync.Mutex
	notBefore time.Time          // the server asked for quiet until then
	dialects  map[string]dialect // by model
}

// New checks opts and returns a client. It calls nothing, and takes no setting
// from the environment but the proxy.
func New(opts Options) (*Client, error) {
	base, err := parseBase(cmp.Or(strings.TrimSpace(opts.BaseURL), DefaultBaseURL))
	if err != nil {
		return nil, err
	}
	opts.BaseURL = base.String()
	opts.APIKey = strings.TrimSpace(opts.APIKey)
	if strings.ContainsFunc(opts.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the API key holds a space or an unusual character: copy it into OPENAI_API_KEY again")
	}
	if min(opts.RequestsPerMinute, opts.MaxInFlight, opts.Attempts) < 0 || min(opts.FirstTokenTimeout, opts.IdleTimeout, opts.Backoff) < 0 {
		return nil, errors.New("a limit or time-out of the model server is negative: use 0 for the default")
	}

	firstToken, idle := 5*time.Minute, 2*time.Minute
	if isLocal(base.Hostname()) {
		firstToken, idle = 30*time.Minute, 5*time.Minute
	}
	opts.FirstTokenTimeout = cmp.Or(opts.FirstTokenTimeout, firstToken)
	opts.IdleTimeout = cmp.Or(opts.IdleTimeout, idle)
	opts.Attempts = cmp.Or(opts.Attempts, 5)
	opts.Backoff = cmp.Or(opts.Backoff, time.Second)

	pace := rate.Inf
	if opts.RequestsPerMinute > 0 {
		pace = rate.Limit(opts.RequestsPerMinute) / 60
	}
	return &Client{
		opts: opts,
		// A redirect would take the prompt to a server that the user did not name.
		http:     &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		limiter:  rate.NewLimiter(pace, 1),
		slots:    make(chan struct{}, cmp.Or(opts.MaxInFlight, 4)),
		dialects: map[string]dialect{},
	}, nil
}

// BaseURL returns the address in use, which holds no secret.
func (c *Client) BaseURL() string { return c.opts.BaseURL }

// parseBase never quotes its input, which may be a key in the wrong setting.
func parseBase(raw string) (*url.URL, error) {
	u, err := url.Parse(raw)
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil, errors.New("the model server's address is not an http or https URL: set OPENAI_BASE_URL to one such as http://localhost:11434/v1")
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("the model server's address holds a password, a ? or a #: take it out of OPENAI_BASE_URL, and put any key in OPENAI_API_KEY")
	}
	u.Path = cmp.Or(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions"), "/v1")
	return u, nil
}

func isLocal(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.IsLoopback() || addr.IsPrivate() || addr.IsUnspecified()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal")
}
