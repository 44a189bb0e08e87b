package fetch

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// requestTail is all of a request that is the same for every URL.
func requestTail(userAgent, contact string) (string, error) {
	for _, flag := range [][2]string{{"--user-agent", userAgent}, {"--contact", contact}} {
		if strings.ContainsFunc(flag[1], unicode.IsControl) || !utf8.ValidString(flag[1]) {
			return "", fmt.Errorf("%s %q must be one line of text without control characters", flag[0], flag[1])
		}
	}
	return "\r\nUser-Agent: " + capture.UserAgent(userAgent, contact) + "\r\nAccept: */*\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n", nil
}

func (f *Fetcher) writeRequest(w io.Writer, u *url.URL) error {
	_, err := io.WriteString(w, "GET "+u.RequestURI()+" HTTP/1.1\r\nHost: "+u.Host+f.requestTail)
	return err
}
