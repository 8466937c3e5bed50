package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

// A batch holds at most this much, which every known server takes.
const (
	maxBatchTexts  = 64
	maxBatchTokens = 8000
)

// Embed returns a vector for each text, in order and all of one length. It
// sends the texts in batches, one after another. No text may be blank. Errors
// are as for Chat, and come with the usage so far.
func (c *Client) Embed(ctx context.Context, model string, texts []string) ([][]float32, Usage, error) {
	if model == "" {
		return nil, Usage{}, &Error{Code: Refused, Message: "no embedding model is named: pass --embedding-model"}
	}
	if i := slices.IndexFunc(texts, func(t string) bool { return strings.TrimSpace(t) == "" }); i >= 0 {
		return nil, Usage{}, &Error{Code: Refused, Message: fmt.Sprintf("text %d of those to embed is blank: leave it out", i+1)}
	}
	call := &embedCall{client: c}
	embedder, err := c.chain(call, model)
	if err != nil {
		return nil, Usage{}, c.explain(ctx, err, model, Usage{})
	}
	vectors := make([][]float32, 0, len(texts))
	for len(vectors) < len(texts) {
		call.nextBatch(texts[len(vectors):])
		batch, err := embedder.CreateEmbedding(ctx, call.batch)
		if err != nil {
			return nil, call.usage, c.explain(ctx, err, model, call.usage)
		}
		vectors = append(vectors, batch...)
	}
	return vectors, call.usage, nil
}

// An embedCall is the doer of one Embed. It puts the vectors in order and
// keeps the usage, neither of which langchaingo does.
type embedCall struct {
	client     *Client
	batch      []string
	estimate   int // of the batch's tokens
	dimensions int
	usage      Usage
}

type embeddings struct {
	Data []embedding `json:"data"`
}

type embedding struct {
	Index  int       `json:"index"`
	Vector []float32 `json:"embedding"`
}

func (call *embedCall) nextBatch(texts []string) {
	call.batch, call.estimate = nil, 0
	for _, text := range texts[:min(len(texts), maxBatchTexts)] {
		n := EstimateTokens(text)
		if call.batch != nil && call.estimate+n > maxBatchTokens {
			return
		}
		call.batch, call.estimate = append(call.batch, text), call.estimate+n
	}
}

func (call *embedCall) Do(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	var out embeddings
	err = call.client.post(r.Context(), r.URL.String(), body, func(reply io.Reader, _ func()) (err error) {
		out, err = call.read(reply)
		return err
	})
	if err != nil {
		return nil, err
	}
	return jsonResponse(out), nil
}

func (call *embedCall) read(body io.Reader) (embeddings, error) {
	data, err := io.ReadAll(body)
	if err != nil {
		return embeddings{}, err
	}
	var reply struct {
		errorBody
		embeddings
		Usage wireUsage `json:"usage"`
	}
	if json.Unmarshal(data, &reply) != nil {
		return embeddings{}, &fault{code: BadReply, detail: "it is not a list of vectors"}
	}
	if reply.failed() {
		return embeddings{}, classify(http.StatusOK, 0, data)
	}
	counted := max(reply.Usage.Prompt, reply.Usage.Total, 0)
	call.usage.add(Usage{Input: cmp.Or(counted, call.estimate), Estimated: counted == 0})
	if err := call.arrange(reply.Data); err != nil {
		return embeddings{}, &fault{code: BadReply, detail: err.Error()}
	}
	return reply.embeddings, nil
}

// arrange sorts the vectors, and checks that each text has one.
func (call *embedCall) arrange(data []embedding) error {
	if len(data) != len(call.batch) {
		return fmt.Errorf("it has %d vectors for %d texts", len(data), len(call.batch))
	}
	slices.SortStableFunc(data, func(a, b embedding) int { return cmp.Compare(a.Index, b.Index) })
	numbered := data[len(data)-1].Index != 0
	for i, e := range data {
		call.dimensions = cmp.Or(call.dimensions, len(e.Vector))
		if len(e.Vector) == 0 || len(e.Vector) != call.dimensions {
			return errors.New("its vectors are empty or differ in length")
		}
		if numbered && e.Index != i {
			return errors.New("its vectors are misnumbered")
		}
	}
	return nil
}
