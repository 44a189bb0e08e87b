package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
)

const maxChunkLine = 4 << 10

var (
	errBadChunk = errors.New("malformed chunk")
	oneWord     = regexp.MustCompile(`^\w+\r$`)
)

// startsChunk reports whether the input is empty, or opens with a chunk's size
// or with one word where that belongs. It waits for no more than the first line.
func startsChunk(r *bufio.Reader) bool {
	var start []byte
	for err := error(nil); err == nil && !bytes.Contains(start, []byte("\n")); {
		start, err = r.Peek(max(r.Buffered(), len(start)+1))
	}
	line, _, _ := bytes.Cut(start, []byte("\n"))
	_, ok := chunkSize(line)
	return ok || len(start) == 0 || oneWord.Match(line)
}

func chunkSize(line []byte) (int64, bool) {
	digits, _, _ := bytes.Cut(line, []byte(";"))
	size, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 16, 62)
	return int64(size), err == nil
}

// chunks undoes the chunking of a body. Unlike net/http's reader it takes bare
// line feeds. A body that ends before its last chunk gives io.ErrUnexpectedEOF.
type chunks struct {
	input *bufio.Reader
	left  int64 // of this chunk
	begun bool
	err   error
}

func (c *chunks) Read(p []byte) (int, error) {
	if c.err == nil && c.left == 0 {
		c.err = c.next()
	}
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.input.Read(p[:min(int64(len(p)), c.left)])
	c.left -= int64(n)
	c.err = unexpected(err)
	return n, c.err
}

func (c *chunks) next() error {
	if c.begun {
		if err := c.endChunk(); err != nil {
			return err
		}
	}
	c.begun = true
	line, err := c.input.ReadSlice('\n')
	size, ok := chunkSize(line)
	switch {
	case len(line) > maxChunkLine, errors.Is(err, bufio.ErrBufferFull), err == nil && !ok:
		return errBadChunk
	case err != nil:
		return unexpected(err)
	case size == 0:
		return io.EOF
	}
	c.left = size
	return nil
}

func (c *chunks) endChunk() error {
	b, err := c.input.ReadByte()
	if err == nil && b == '\r' {
		b, err = c.input.ReadByte()
	}
	if err == nil && b != '\n' {
		return errBadChunk
	}
	return unexpected(err)
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
