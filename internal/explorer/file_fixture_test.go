package explorer_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"golang.org/x/net/html"

	"github.com/robotscensus/robotscensus/pipeline"
)

const shopFile = `User-agent: *
Disallow: /cart/
Disallow: /cart/checkout
Allow: /cart/help
Disalow: /admin

User-agent: GPTBot
Disallow: /
`

// siteServer answers for every host, and counts the requests.
func siteServer(t *testing.T, handler http.HandlerFunc) (pipeline.FetchOptions, *atomic.Int64) {
	asked := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		w.Header().Set("Content-Type", "text/plain")
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return pipeline.FetchOptions{ConnectTo: []string{"::" + server.Listener.Addr().String()}}, asked
}

func inUTF16(text string) string {
	encoded := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func (f *fixture) upload(path, content string, form url.Values) reply {
	f.t.Helper()
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name := range form {
		f.check(parts.WriteField(name, form.Get(name)))
	}
	file, err := parts.CreateFormFile("upload", "saved.txt")
	f.check(err)
	_, err = io.WriteString(file, content)
	f.check(err)
	f.check(parts.Close())
	request := f.request(http.MethodPost, path, body.String())
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return f.send(request)
}

func attributeOf(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// byID is nil if the page has no such element.
func (r reply) byID(id string) *html.Node {
	r.t.Helper()
	page, err := html.Parse(strings.NewReader(r.body))
	if err != nil {
		r.t.Fatal(err)
	}
	for node := range page.Descendants() {
		if attributeOf(node, "id") == id {
			return node
		}
	}
	return nil
}

// wantIn fails the test unless an element's text, with single spaces and a space between blocks, has each of these parts.
func (r reply) wantIn(id string, parts ...string) reply {
	r.t.Helper()
	element := r.byID(id)
	if element == nil {
		r.t.Fatalf("%.200s has no element %q:\n%.3000s", r.path, id, r.body)
	}
	words := attributeOf(element, "value")
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			words += node.Data
		} else if strings.Contains(" div p li dt dd td small ", " "+node.Data+" ") {
			words += " "
		}
	}
	words = strings.Join(strings.Fields(words), " ")
	for _, part := range parts {
		if !strings.Contains(words, part) {
			r.t.Errorf("%.200s: #%s lacks %q:\n%.3000s", r.path, id, part, words)
		}
	}
	return r
}

// wantRefused fails the test unless the error stands beside this field, and names no flag.
func (r reply) wantRefused(field, message string) reply {
	r.t.Helper()
	r.want(http.StatusBadRequest).wantIn(field+"-error", message)
	if text := r.byID(field + "-error").FirstChild; text != nil && strings.Contains(text.Data, "--") {
		r.t.Errorf("the error of %s names a flag: %s", field, text.Data)
	}
	return r
}

// wantDownload fails the test unless the reply is these bytes, to be saved.
func (r reply) wantDownload(content string) {
	r.t.Helper()
	r.want(http.StatusOK)
	if r.body != content || !strings.HasPrefix(r.header.Get("Content-Disposition"), "attachment") || r.header.Get("Content-Type") != "text/plain" {
		r.t.Errorf("%s gave %q with the headers %v, want the download %q", r.path, r.body, r.header, content)
	}
}
