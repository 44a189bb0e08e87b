package warc

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// heldBytes is how much of a gzip member is held back until its checksum has
// passed. A longer member flows on unchecked, and is withdrawn if it fails.
const heldBytes = 2 << 20

var (
	gzipMagic      = []byte{0x1f, 0x8b, 8}
	betweenRecords = []byte(terminator + "WARC/")
)

// startsMember is strict about the whole header, since it is asked of
// compressed data, where the three magic bytes occur by chance.
func startsMember(b []byte) bool {
	return len(b) >= 10 && bytes.HasPrefix(b, gzipMagic) && b[3] < 32 && b[8]&^6 == 0 && (b[9] <= 19 || b[9] == 255)
}

// members unpacks a gzip file as a series of segments, each of which reads to
// an EOF of its own. A segment ends at damage, or where a member begins with a
// record; so in a file packed by record no wrong length reaches past its own
// record, and in any other file records may span members.
type members struct {
	file      *rewinder
	gzip      gzip.Reader
	buffer    bytes.Buffer // unpacked and not yet read
	offset    int64        // of the latest member
	open      bool         // that member has more to give
	waiting   bool         // that member begins the next segment
	searching bool         // no record has begun a member since the last damage
	ended     bool

	segmentOffset int64
	given         int64 // bytes of this segment
	fault         *fault
}

// A fault is the damage that ends a segment.
type fault struct {
	offset    int64
	cause     string
	cut       bool // the file ends inside the member
	withdraws bool // some of the failed member has been read
}

func (m *members) nextSegment() bool {
	if !m.waiting {
		m.fault = nil
	}
	m.segmentOffset, m.given = m.offset, 0
	more := m.waiting || !m.ended
	m.waiting = false
	return more
}

// endedBy gives the fault that ended the segment, once that is read to its EOF.
func (m *members) endedBy() *fault {
	if m.waiting {
		return nil
	}
	return m.fault
}

func (m *members) Read(p []byte) (int, error) {
	for m.waiting || m.buffer.Len() == 0 {
		if m.waiting || m.fault != nil || m.ended {
			return 0, io.EOF
		}
		m.unpack()
	}
	n, _ := m.buffer.Read(p)
	m.given += int64(n)
	return n, nil
}

func (m *members) unpack() {
	m.buffer.Reset()
	continued := m.open
	var err error
	if !continued {
		if m.searching {
			m.ended = !m.file.find(gzipMagic, startsMember)
		} else {
			m.ended = !m.file.skipAny("\x00")
		}
		if m.ended {
			return
		}
		m.offset = m.file.position()
		err = m.gzip.Reset(m.file.Reader)
		m.gzip.Multistream(false)
	}
	var n int64
	if err == nil {
		n, err = m.buffer.ReadFrom(io.LimitReader(&m.gzip, heldBytes))
	}
	m.open = err == nil && n == heldBytes
	if !continued {
		if m.given == 0 {
			m.segmentOffset = m.offset
		}
		if startsRecord(m.buffer.Bytes()) {
			m.waiting, m.searching = m.given > 0, false
		}
	}
	if err != nil {
		m.fail(err, continued)
	}
}

func (m *members) fail(err error, continued bool) {
	m.fault = &fault{offset: m.offset}
	whole := 0
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		m.fault.cause, m.fault.cut = "the gzip data is cut short", true
		// There is no checksum to fail, so the records before the last one stand.
		if i := bytes.LastIndex(m.buffer.Bytes(), betweenRecords); i >= 0 {
			whole = i + len(terminator)
		}
	case errors.Is(err, gzip.ErrChecksum):
		m.fault.cause, m.fault.withdraws = "the gzip checksum is wrong", continued
	default:
		m.fault.cause, m.fault.withdraws = "the gzip data is corrupt", continued
	}
	if others := bytes.Count(m.buffer.Bytes(), betweenRecords); others > 0 && !m.fault.cut && !continued {
		m.fault.cause += fmt.Sprintf("; all records packed with it are dropped, at least %d", others)
	}
	m.buffer.Truncate(whole)
	m.searching = true
	m.file.rewind(m.offset + 1)
	if m.file.position() == m.offset {
		_, _ = m.file.Discard(1)
	}
}
