package document

import (
	"bytes"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/transform"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/usage"
)

var page = register(Kind{
	Name: "page", Label: "The home page", Path: "/",
	place: 10, version: 1, maxBytes: capture.MaxBodyBytes,
	isPage: true, keep: headOf,
	Signals: []usage.Signal{usage.ContentSignal, usage.ContentUsage, usage.TDMRep, usage.RobotsTag},
	state:   statePage,
})

func statePage(r *reading, d *Document) {
	answer := r.answer(d.URL, d.Capture)
	for e := range elementsOf(d.Capture.Body) {
		if e.tag == atom.Meta {
			name := strings.ToLower(strings.TrimSpace(e.attribute("name")))
			answer.Tags = append(answer.Tags, usage.Tag{Name: name, Content: e.attribute("content"), Line: e.line, Text: e.text})
		}
	}
	r.site.AddAnswer(answer)
}

// An element is a meta, link or base tag.
type element struct {
	tag        atom.Atom
	attributes []html.Attribute
	line       int
	text       string
}

func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// elementsOf passes over what stands in comments and scripts.
func elementsOf(head []byte) iter.Seq[element] {
	return func(yield func(element) bool) {
		tokens := html.NewTokenizer(bytes.NewReader(head))
		for line, start := 1, 0; ; {
			token := tokens.Next()
			if token == html.ErrorToken {
				return
			}
			raw := head[start : start+len(tokens.Raw())] // the tokenizer changes its own copy
			if token == html.StartTagToken || token == html.SelfClosingTagToken {
				t := tokens.Token()
				if (t.DataAtom == atom.Meta || t.DataAtom == atom.Link || t.DataAtom == atom.Base) && !yield(element{t.DataAtom, t.Attr, line, string(raw)}) {
					return
				}
			}
			line, start = line+bytes.Count(raw, []byte("\n")), start+len(raw)
		}
	}
}

// headOf reads a page up to </head>. Without that tag, the head ends where the page's content starts.
// A page in UTF-16 is kept as UTF-8.
func headOf(r io.Reader) (head []byte, whole bool) {
	read := bytes.NewBuffer(make([]byte, 0, 16<<10))
	tokens := html.NewTokenizer(io.TeeReader(transform.NewReader(r, withoutBOM()), read))
	content, inElement := math.MaxInt, false
	for start, end := 0, 0; ; start = end {
		token := tokens.Next()
		end += len(tokens.Raw())
		isBlank := len(bytes.Trim(tokens.Raw(), "\uFEFF \t\r\n\f")) == 0
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case token == html.EndTagToken && tag == atom.Head:
			return bytes.Clone(read.Bytes()[:end]), true
		case token == html.ErrorToken, token == html.StartTagToken && tag == atom.Body:
			return bytes.Clone(read.Bytes()[:min(content, start)]), token != html.ErrorToken || content < start
		case token == html.StartTagToken || token == html.SelfClosingTagToken:
			if inElement = slices.Contains(headText, tag); !inElement && !slices.Contains(headTags, tag) {
				content = min(content, start)
			}
		case token == html.TextToken && !inElement && !isBlank:
			content = min(content, start)
		case token == html.EndTagToken:
			inElement = false
		}
	}
}

// The elements of a head: those that hold text, and the others.
var (
	headText = []atom.Atom{atom.Title, atom.Script, atom.Style, atom.Noscript}
	headTags = []atom.Atom{atom.Html, atom.Head, atom.Meta, atom.Link, atom.Base}
)
