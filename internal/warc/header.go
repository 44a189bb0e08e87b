package warc

import (
	"bufio"
	"bytes"
	"errors"
	"strconv"
	"time"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// header is what an import needs of a record's WARC fields.
type header struct {
	length                                int64
	isResponse, isRevisit, truncated      bool
	uri, date, address, digest            string
	id, profile, blockDigest              string
	originalID, originalURI, originalDate string
}

var errTooLong = errors.New("its header is over 256 KiB")

// readLine gives a line without its end, valid until the next read. It takes
// the line's length from budget.
func (w *reader) readLine(budget *int) ([]byte, error) {
	line, err := w.records.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		w.line = append(w.line[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) && len(w.line) <= *budget {
			line, err = w.records.ReadSlice('\n')
			w.line = append(w.line, line...)
		}
		line = w.line
	}
	if *budget -= len(line); *budget < 0 {
		return nil, errTooLong
	}
	if err != nil {
		return line, errCut
	}
	return bytes.TrimSuffix(line[:len(line)-1], []byte("\r")), nil
}

func (w *reader) readHeader() (header, error) {
	h := header{length: -1}
	if start, _ := w.records.Peek(12); !startsRecord(start) {
		if len(start) < 12 && bytes.HasPrefix(recordMagic, start[:min(len(start), len(recordMagic))]) {
			return h, errCut
		}
		return h, errNoRecord
	}
	budget := capture.MaxHeaderBytes
	if _, err := w.readLine(&budget); err != nil {
		return h, err
	}
	var typed bool
	var folded *string // the field that an indented line goes on with
	var lower [len("warc-refers-to-target-uri")]byte
	for {
		line, err := w.readLine(&budget)
		if err != nil {
			return h, err
		}
		if len(line) == 0 {
			break
		}
		if line[0] == ' ' || line[0] == '\t' {
			if folded != nil {
				*folded += string(bytes.TrimSpace(line))
			}
			continue
		}
		name, value, ok := bytes.Cut(line, []byte(":"))
		if !ok {
			return h, errors.New("its header is malformed")
		}
		if folded = nil; len(name) > len(lower) {
			continue
		}
		for i, c := range name {
			lower[i] = c | 0x20
		}
		value = bytes.TrimSpace(value)
		switch string(lower[:len(name)]) {
		case "content-length":
			if h.length, err = strconv.ParseInt(string(value), 10, 64); err != nil {
				h.length = -1
			}
		case "warc-type":
			if typed { // A header that broke off has run into the next record's.
				return h, errors.New("it has two WARC-Type fields")
			}
			typed = true
			h.isResponse, h.isRevisit = bytes.EqualFold(value, []byte("response")), bytes.EqualFold(value, []byte("revisit"))
		case "warc-truncated", "warc-segment-number": // The rest of a segmented record is not read.
			h.truncated = true
		case "warc-target-uri":
			folded = &h.uri
		case "warc-date":
			folded = &h.date
		case "warc-ip-address":
			folded = &h.address
		case "warc-payload-digest":
			folded = &h.digest
		case "warc-block-digest":
			folded = &h.blockDigest
		case "warc-record-id":
			folded = &h.id
		case "warc-profile":
			folded = &h.profile
		case "warc-refers-to":
			folded = &h.originalID
		case "warc-refers-to-target-uri":
			folded = &h.originalURI
		case "warc-refers-to-date":
			folded = &h.originalDate
		}
		if folded != nil {
			*folded = string(value)
		}
	}
	if h.length < 0 {
		return h, errors.New("it has no usable Content-Length")
	}
	if !typed {
		return h, errors.New("it has no WARC-Type")
	}
	return h, nil
}

// WARC 1.1 allows a date of any precision.
var dateLayouts = []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", time.DateOnly, "2006-01", "2006"}

func parseDate(text string) (time.Time, bool) {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date.UTC(), true
		}
	}
	return time.Time{}, false
}
