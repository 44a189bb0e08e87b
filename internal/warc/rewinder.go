package warc

import (
	"bufio"
	"bytes"
	"io"
)

// historyBytes is how far a stream that cannot seek can be wound back.
const historyBytes = 2 << 20

// A rewinder is a buffered reader that can be wound back. Damage shows only after
// it has led the reader into the records beyond it, and those are still good.
type rewinder struct {
	*bufio.Reader
	history history
	rewound int64
}

func newRewinder(source io.Reader) *rewinder {
	r := &rewinder{history: history{source: source}}
	r.Reader = bufio.NewReaderSize(&r.history, 64<<10)
	return r
}

// restart counts from zero again, for a source that has more after an EOF.
func (r *rewinder) restart() {
	r.history = history{source: r.history.source, kept: r.history.kept[:0]}
	r.rewound = 0
	r.Reset(&r.history)
}

func (r *rewinder) position() int64 { return r.history.next - int64(r.Buffered()) }

// rewind goes back to a position, or as near to it as it can.
func (r *rewinder) rewind(to int64) {
	h := &r.history
	// The budget keeps a file of overlapping false records from taking quadratic time.
	budget := 64<<20 + 8*r.position() - r.rewound
	if to >= r.position() || budget < 0 {
		return
	}
	if seeker, ok := h.source.(io.Seeker); ok && to < h.start {
		if _, err := seeker.Seek(to-h.start-int64(len(h.kept)), io.SeekCurrent); err == nil {
			h.start, h.kept = to, h.kept[:0]
		}
	}
	to = max(to, h.start)
	r.rewound += max(r.position()-to-4<<10, 0)
	h.next = to
	r.Reset(h)
}

// find stops at the next place that starts with prefix and satisfies is, which
// is shown up to 16 bytes. It reports whether there was one.
func (r *rewinder) find(prefix []byte, is func([]byte) bool) bool {
	const shown = 16
	for {
		window, _ := r.Peek(max(r.Buffered(), shown))
		if len(window) < len(prefix) {
			_, _ = r.Discard(len(window))
			return false
		}
		i := bytes.Index(window, prefix)
		if i < 0 {
			_, _ = r.Discard(len(window) - len(prefix) + 1)
			continue
		}
		_, _ = r.Discard(i)
		if start, _ := r.Peek(shown); is(start) {
			return true
		}
		_, _ = r.Discard(1)
	}
}

// skipAny passes over bytes in the set, and reports whether anything follows.
func (r *rewinder) skipAny(set string) bool {
	for {
		if _, err := r.Peek(1); err != nil {
			return false
		}
		window, _ := r.Peek(r.Buffered())
		rest := bytes.TrimLeft(window, set)
		_, _ = r.Discard(len(window) - len(rest))
		if len(rest) > 0 {
			return true
		}
	}
}

// history reads from source and keeps the latest bytes, to give them again.
type history struct {
	source io.Reader
	kept   []byte
	start  int64 // the position of kept[0]
	next   int64
	err    error // the source's own failure, which is no damage
}

func (h *history) Read(p []byte) (int, error) {
	if again := h.kept[h.next-h.start:]; len(again) > 0 {
		n := copy(p, again)
		h.next += int64(n)
		return n, nil
	}
	if h.err != nil {
		return 0, h.err
	}
	if surplus := len(h.kept) - historyBytes; surplus > historyBytes {
		h.kept = h.kept[:copy(h.kept, h.kept[surplus:])]
		h.start += int64(surplus)
	}
	n, err := h.source.Read(p)
	h.kept = append(h.kept, p[:n]...)
	h.next += int64(n)
	if err != io.EOF {
		h.err = err
	}
	return n, err
}
