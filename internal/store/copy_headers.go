package store

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"strings"
)

// headers writes a jsonb object of the values by lower-case name. It does
// without encoding/json, which took a seventh of a WARC import's CPU.
func (c *copyRows) headers(header http.Header) *copyRows {
	start := len(c.data)
	c.jsonb([]byte("{"))
	separator := ""
	for name, values := range header {
		c.data = appendJSONString(append(c.data, separator...), strings.ToLower(asText(name)))
		c.data = appendJSONString(append(c.data, ':'), asText(strings.Join(values, ", ")))
		separator = ","
	}
	c.data = append(c.data, '}')
	binary.BigEndian.PutUint32(c.data[start:], uint32(len(c.data)-start-4))
	return c
}

// appendJSONString takes text that has been through asText.
func appendJSONString(data []byte, text string) []byte {
	data = append(data, '"')
	for i := range len(text) {
		switch b := text[i]; {
		case b == '"' || b == '\\':
			data = append(data, '\\', b)
		case b < ' ':
			data = fmt.Appendf(data, `\u%04x`, b)
		default:
			data = append(data, b)
		}
	}
	return append(data, '"')
}
