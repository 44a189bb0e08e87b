package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// An Encoding is the value of --encoding: a name that browsers know, or "" for UTF-8.
type Encoding string

// Validate lets the command line refuse an unknown name.
func (e Encoding) Validate() error {
	_, err := e.lookUp()
	return err
}

func (e Encoding) lookUp() (encoding.Encoding, error) {
	if e == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(string(e))
	if err != nil || found == encoding.Replacement {
		return nil, fmt.Errorf("unknown encoding %q; use a name such as utf-8, utf-16le, windows-1250 or shift_jis", string(e))
	}
	return found, nil
}

// Decoded gives the file's text as UTF-8. A byte order mark overrules e. With
// neither, bytes come through unchanged, and toUTF8 finishes each part that is used.
func (f *File) Decoded(e Encoding) (io.Reader, error) {
	from, err := e.lookUp()
	if err != nil {
		return nil, err
	}
	head, err := f.Peek(4)
	switch {
	case err != nil:
		return nil, err
	case string(head) == "\xff\xfe\x00\x00", string(head) == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder().Reader(f), nil
	case bytes.HasPrefix(head, []byte(byteOrderMark)): // BOMOverride would replace the bad bytes after it
		_, err := io.CopyN(io.Discard, f, int64(len(byteOrderMark)))
		return f, err
	case e != "" || len(head) < 4:
	case head[1] == 0 && head[3] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[0] == 0 && head[2] == 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return transform.NewReader(f, unicode.BOMOverride(from.NewDecoder())), nil
}

const byteOrderMark = "\ufeff"

// toUTF8 reads what is not UTF-8 as Windows-1252, and reports that it did.
func toUTF8(raw string) (text string, assumed bool) {
	if utf8.ValidString(raw) {
		return raw, false
	}
	text, _ = charmap.Windows1252.NewDecoder().String(raw) // every byte has a reading
	return text, true
}

// errAssumed is the warning for text that toUTF8 read as Windows-1252.
var errAssumed = errors.New("is not UTF-8, and was read as Windows-1252; if that is wrong, name the encoding with --encoding")

// ReadText reads a whole file of up to 16 MiB, which may be compressed. warn hears
// of the first line that was read as Windows-1252, unless only its comment was.
// comment is what starts one, if anything does. An error names the path.
func ReadText(path string, e Encoding, comment string, warn func(Warning)) (string, error) {
	f, err := Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	raw, err := f.readAll(e)
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.Name, err)
	}
	var text strings.Builder
	number := 0
	for line := range strings.Lines(raw) {
		number++
		used, _, _ := strings.Cut(line, comment)
		if comment == "" || strings.ContainsAny(used, `'"`) || strings.Contains(trimLineEnd(line), "\r") {
			used = line
		}
		if before, assumed := toUTF8(used); assumed && warn != nil {
			warn(Warning{f.Name, number, fmt.Errorf("%s %w", origin.Quote(strings.TrimSpace(before)), errAssumed)})
			warn = nil
		}
		line, _ = toUTF8(line)
		text.WriteString(line)
	}
	return text.String(), nil
}

func (f *File) readAll(e Encoding) (string, error) {
	if format, err := f.Unpack(); err != nil {
		return "", err
	} else if format != Plain {
		return "", fmt.Errorf("it is a %s, not a text file", strings.Replace(string(format), "Parquet", "Parquet table", 1))
	}
	r, err := f.Decoded(e)
	if err != nil {
		return "", err
	}
	raw, err := io.ReadAll(io.LimitReader(r, maxRow+1))
	if len(raw) > maxRow {
		err = fmt.Errorf("it is longer than %d MiB, which is the limit", maxRow>>20)
	}
	return string(raw), err
}
