// Package warctest writes WARC records for tests.
package warctest

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// Date is that of a record which is given none.
const Date = "2024-05-06T07:08:09Z"

// Record gives one WARC 1.0 record; fields are further lines of its header.
func Record(kind, uri, block string, fields ...string) string {
	header := strings.Join(append([]string{"WARC/1.0", "WARC-Type: " + kind, "WARC-Target-URI: " + uri}, fields...), "\r\n")
	if !strings.Contains(header, "WARC-Date") {
		header += "\r\nWARC-Date: " + Date
	}
	return fmt.Sprintf("%s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", header, len(block), block)
}

// HTTP gives an answer as a server sends it.
func HTTP(status int, body string, headers ...string) string {
	head := append([]string{fmt.Sprintf("HTTP/1.1 %d Status", status)}, headers...)
	return strings.Join(head, "\r\n") + "\r\n\r\n" + body
}

// OK gives the record of a 200 answer.
func OK(uri, body string, fields ...string) string {
	return Record("response", uri, HTTP(200, body), fields...)
}

// Gzip packs each part as a member of its own.
func Gzip(parts ...string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(nil)
	for _, part := range parts {
		w.Reset(&packed)
		_, _ = w.Write([]byte(part))
		_ = w.Close()
	}
	return packed.String()
}

// Flip damages one byte, counting from the end if at is negative.
func Flip(data string, at int) string {
	b := []byte(data)
	b[(at+len(b))%len(b)] ^= 0x55
	return string(b)
}
