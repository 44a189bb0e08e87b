package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// lines splits text after LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner
	number  int
}

func newLines(r io.Reader) *lines {
	s := bufio.NewScanner(r)
	s.Buffer(make([]byte, bufferBytes), maxRow)
	searched := 0 // of a line that has not ended yet
	s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := searched + lineLength(data[searched:])
		if end+1 >= len(data) && !atEOF || len(data) == 0 {
			searched = end
			return 0, nil, nil
		}
		if bytes.HasPrefix(data[end:], []byte("\r\n")) {
			end++
		}
		end, searched = min(end+1, len(data)), 0
		return end, data[:end], nil
	})
	return &lines{scanner: s}
}

// lineLength is the offset of the first CR or LF, or else the length. It looks
// a piece at a time, so that a text without one of the two is not searched again for each line.
func lineLength(text []byte) (length int) {
	for piece := range slices.Chunk(text, 256) {
		end := bytes.IndexByte(piece, '\n')
		if end < 0 {
			end = len(piece)
		}
		if cr := bytes.IndexByte(piece[:end], '\r'); cr >= 0 {
			end = cr
		}
		if length += end; end < len(piece) {
			break
		}
	}
	return length
}

// next gives a line with its end. What a read error cuts short is no line:
// "example.co" is not "example.com".
func (ls *lines) next() (string, error) {
	ok := ls.scanner.Scan()
	line, err := ls.scanner.Text(), ls.scanner.Err()
	switch {
	case ok && (err == nil || trimLineEnd(line) != line):
		ls.number++
		return line, nil
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("line %d: %w", ls.number+1, errLongRow)
	case err == nil:
		return "", io.EOF
	}
	return "", err
}

func trimLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// isComment also knows empty lines and Markdown fences.
func isComment(line string) bool {
	line = origin.TrimSpace(line)
	return line == "" || line[0] == '#' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```")
}

// afterComments gives the offset of the first line that is no comment.
func afterComments(head []byte) (offset int) {
	for ls := newLines(bytes.NewReader(head)); ; {
		line, err := ls.next()
		if err != nil || !isComment(line) {
			return offset
		}
		offset += len(line)
	}
}

func countLineEnds(text []byte) int {
	return bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
