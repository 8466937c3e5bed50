// Package jsonl reads JSON Lines, and names the line that is wrong.
package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// The limits of a file.
const (
	maxLine  = 1 << 20
	maxLines = 100_000
	maxBytes = 256 << 20
)

// Read returns the object on each line that is not blank, and refuses a file with none.
// check may complete a value or refuse it.
func Read[T any](r io.Reader, check func(value *T, line int) error) ([]T, error) {
	var values []T
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLine)
	line, size := 0, 0
	for scanner.Scan() {
		if line, size = line+1, size+len(scanner.Bytes()); line > maxLines || size > maxBytes {
			return nil, fmt.Errorf("it has over %d lines or %d MiB: split it", maxLines, maxBytes>>20)
		}
		text := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\uFEFF")))
		if len(text) == 0 {
			continue
		}
		var value T
		err := decode(text, &value)
		if err == nil {
			err = check(&value, line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		values = append(values, value)
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: it is over %d MiB", line+1, maxLine>>20)
	case err != nil:
		return nil, err
	case len(values) == 0:
		return nil, errors.New("it is empty: write one JSON object a line")
	}
	return values, nil
}

func decode(text []byte, value any) error {
	if text[0] != '{' {
		return errors.New("it is not a JSON object: write one a line")
	}
	err := json.Unmarshal(text, value)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", misfit.Field, misfit.Value)
	}
	return err
}
