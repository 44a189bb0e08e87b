package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

var errHeaderTooLarge = fmt.Errorf("more than %d KiB of headers", MaxHeaderBytes>>10)

// A Message reads one HTTP/1 answer, from a connection or from an archive.
// Unlike net/http it bears with a malformed header line, which would otherwise
// cost the census a readable file.
type Message struct {
	source watchedReader // repeats an error, so that a peek may ignore it
	limit  io.LimitedReader
	input  *bufio.Reader

	persistent bool      // the answer is HTTP/1.1, and does not ask to close the connection
	body       io.Reader // once it is framed
}

var messages = sync.Pool{New: func() any { return &Message{input: bufio.NewReader(nil)} }}

// OpenMessage starts to read the answer in r.
func OpenMessage(r io.Reader) *Message {
	m := messages.Get().(*Message)
	m.source = watchedReader{reader: r}
	m.limit = io.LimitedReader{R: &m.source, N: MaxHeaderBytes}
	m.input.Reset(&m.limit)
	m.persistent, m.body = false, nil
	return m
}

// Close gives up the message's buffer.
func (m *Message) Close() {
	m.source.reader, m.body = nil, nil
	messages.Put(m)
}

// FailureOf names an error of ReadHead or ReadBody that is not the reader's own.
func FailureOf(err error) Failure {
	if _, undecodable := errors.AsType[*DecodeError](err); undecodable {
		return FailureDecode
	}
	switch {
	case errors.Is(err, errHeaderTooLarge):
		return FailureHeaderTooLarge
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return FailureReset
	}
	return FailureProtocol
}

// ReadHead sets the capture's Status and Header. It passes over interim
// answers, which count towards the one limit.
func (m *Message) ReadHead(c *Capture) error {
	for {
		status, err := m.readStatus()
		var header http.Header
		if err == nil {
			header, err = m.readHeader()
		}
		switch ended := errors.Is(err, io.EOF); {
		case ended && m.limit.N == 0:
			return errHeaderTooLarge
		case ended && status > http.StatusOK && !OffersFile(status, header) && (!IsRedirect(status) || header["Location"] != nil):
			// All that matters has arrived.
		case err != nil:
			return err
		case status < http.StatusOK && status != http.StatusSwitchingProtocols:
			continue
		}
		m.limit.N = math.MaxInt64
		c.Status = status
		c.SetHeader(header)
		m.persistent = m.persistent && err == nil && !strings.Contains(strings.ToLower(joined(header, "Connection")), "close")
		return nil
	}
}

func (m *Message) readStatus() (int, error) {
	const protocol = "HTTP/"
	// Checked before the line ends, since what is not HTTP may have no lines.
	if start, _ := m.input.Peek(len(protocol)); !strings.EqualFold(string(start), protocol[:len(start)]) {
		start, _ = m.input.Peek(min(m.input.Buffered(), 40))
		return 0, fmt.Errorf("not an HTTP answer: %q", start)
	}
	line, err := m.readLine()
	if err != nil {
		return 0, err
	}
	if fields := strings.Fields(line); len(fields) > 1 && len(fields[1]) == 3 {
		if status, _ := strconv.Atoi(fields[1]); status >= http.StatusContinue {
			m.persistent = fields[0] == "HTTP/1.1" && status != http.StatusSwitchingProtocols
			return status, nil
		}
	}
	return 0, fmt.Errorf("malformed status line %.60q", line)
}

func (m *Message) readHeader() (http.Header, error) {
	header := make(http.Header, 16)
	var continued []string // the values of the field that a folded line belongs to
	for {
		line, err := m.readLine()
		if err != nil || line == "" {
			return header, err
		}
		if line[0] == ' ' || line[0] == '\t' {
			// The bound keeps a header of nothing but folds from costing quadratic time.
			if last := len(continued) - 1; last >= 0 && len(continued[last]) < 8<<10 {
				continued[last] += " " + strings.Trim(line, " \t")
			}
			continue
		}
		continued = nil
		if name, value, ok := strings.Cut(line, ":"); ok && name != "" {
			name = http.CanonicalHeaderKey(strings.TrimRight(name, " \t"))
			continued = append(header[name], strings.Trim(value, " \t"))
			header[name] = continued
		}
	}
}

func (m *Message) readLine() (string, error) {
	line, err := m.input.ReadString('\n')
	return strings.TrimRight(line, "\r\n"), err
}

// ReadBody follows ReadHead, and is [Capture.ReadBody] on the body that the
// headers frame. Only an answer that offers the file gives an error, since any other
// has said all that matters. If payload is not nil it is given the whole body, not decoded.
func (m *Message) ReadBody(c *Capture, payload io.Writer) error {
	return m.StreamBody(c, payload, WholeBody(MaxBodyBytes))
}

// StreamBody is ReadBody through a sink.
func (m *Message) StreamBody(c *Capture, payload io.Writer, sink Sink) error {
	body, err := m.frame(c)
	m.body = body
	if err == nil && payload != nil {
		body = io.TeeReader(body, payload)
		defer func() { _, _ = io.Copy(io.Discard, body) }()
	}
	if err == nil {
		err = c.StreamBody(body, joined(c.Header, "Content-Encoding"), sink)
	}
	if err == nil && c.shortOfRange() {
		c.Body, err = nil, io.ErrUnexpectedEOF
	}
	if !OffersFile(c.Status, c.Header) || c.Challenge() != "" {
		return nil
	}
	return err
}

// maxSkippedBytes is about where a new connection is cheaper than reading on.
const maxSkippedBytes = 256 << 10

// SkipRest reads past what is left of the answer whose head is in c, and
// reports whether the connection can then carry another request.
func (m *Message) SkipRest(c *Capture) bool {
	if !m.persistent {
		return false
	}
	if m.body == nil {
		m.body, _ = m.frame(c)
	}
	_, sized := m.body.(*sizedBody)
	_, chunked := m.body.(*chunks)
	if !sized && !chunked && m.body != http.NoBody { // only the connection's end tells the body's
		return false
	}
	m.limit.N = maxSkippedBytes
	_, err := io.Copy(io.Discard, m.body)
	if err == nil && chunked {
		_, err = m.readHeader() // the trailer
	}
	return err == nil && m.input.Buffered() == 0
}

func joined(h http.Header, name string) string { return strings.Join(h[name], ", ") }
