// Package batch answers a stream of questions, each a robots.txt, a crawler and a URL.
package batch

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

// Run reads JSON Lines and writes a verdict for each record, in order. Blank
// lines are passed over. It stops at the first bad record, having answered all before it.
func Run(in io.Reader, out io.Writer, dialect engine.Dialect) error {
	answers := bufio.NewWriter(out)
	records := bufio.NewReaderSize(flushFirst{in, answers}, 64<<10)
	known := cache{dialect: dialect}
	for number := 1; ; number++ {
		line, readErr := records.ReadBytes('\n')
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
			verdict, cause, err := decide(line, &known)
			if err != nil {
				return errors.Join(fmt.Errorf("line %d of standard input: %w", number, err), answers.Flush())
			}
			fmt.Fprintf(answers, "{\"verdict\":\"%s\",\"line\":%d}\n", verdict, cause)
		}
		if readErr != nil {
			return answers.Flush()
		}
	}
}

// flushFirst sends the answers so far before it waits for input, since the
// other end may be waiting for them.
type flushFirst struct {
	in      io.Reader
	answers *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.answers.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

// A record is a map, since a struct would also take "URL" or "Agent" for its own fields.
type record map[string]json.RawMessage

func (r record) has(field string) bool { return r[field] != nil && string(r[field]) != "null" }

func (r record) text(field string) (text string, err error) {
	switch {
	case !r.has(field):
		return "", fmt.Errorf("%q is missing", field)
	case !utf8.Valid(r[field]):
		return "", fmt.Errorf("%q is not UTF-8; name the encoding with --encoding", field)
	case json.Unmarshal(r[field], &text) != nil:
		return "", fmt.Errorf("%q is not a string", field)
	}
	return text, nil
}

// decide gives a verdict, and the line of the file that causes it.
func decide(line []byte, known *cache) (verdict engine.Kind, cause int, err error) {
	if line[0] != '{' {
		return "", 0, errors.New("the line is not a JSON object")
	}
	var r record
	if err := json.Unmarshal(line, &r); err != nil {
		return "", 0, fmt.Errorf("bad JSON: %w", err)
	}
	agent, err := r.text("agent")
	if err != nil {
		return "", 0, err
	}
	url, err := r.text("url")
	if err != nil {
		return "", 0, err
	}
	policy, err := known.policy(r, agent)
	if err != nil {
		return "", 0, err
	}
	if failure, failed := errors.AsType[*engine.LibraryError](policy.Err()); failed {
		return inspect.Failed, failure.Line, nil
	}
	decision := policy.Decide(url)
	if decision.Allowed {
		return engine.Allow, decision.Rule.Line, nil
	}
	return engine.Disallow, decision.Rule.Line, nil
}
