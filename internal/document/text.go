package document

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// withoutBOM drops a byte order mark, and converts a text that it shows to be UTF-16.
func withoutBOM() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

func withoutMark(body []byte) []byte {
	text, _, err := transform.Bytes(withoutBOM(), body)
	if err != nil {
		return body
	}
	return text
}

// Lines gives what is kept of a document, numbered as its statements are. It gives none
// if a line ends in a lone carriage return, which only some kinds take for a line end.
func (d *Document) Lines() []string {
	text := strings.ReplaceAll(string(withoutMark(d.Capture.Body)), "\r\n", "\n")
	if strings.Contains(text, "\r") {
		return nil
	}
	return strings.Split(text, "\n")
}
