// Package reports turns finished figures into Markdown, HTML and SVG charts.
//
// A [Document] is plain data, and both forms are written from it, so they say
// the same. Every string in it is text: nothing that a site sent can become
// markup. The same document always gives the same bytes.
package reports

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"strings"
)

// Document is a report.
type Document struct {
	Title  string
	blocks []Block
}

// Block is a part of a document: one of the types of this package.
type Block interface {
	markdown(*strings.Builder)
	html(*htmlWriter)
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { d.blocks = append(d.blocks, blocks...) }

// File is one file of a rendered document.
type File struct {
	Name    string
	Content []byte
}

// Render gives name.md, name.html, and the SVG file of each chart, which the
// Markdown links to and the HTML holds within itself.
func (d *Document) Render(name string) ([]File, error) {
	var markdown strings.Builder
	var body htmlWriter
	var charts []File
	var contents []Section
	fmt.Fprintf(&markdown, "# %s\n", markdownText(d.Title))
	for _, block := range d.blocks {
		markdown.WriteString("\n")
		block.markdown(&markdown)
		block.html(&body)
		switch block := block.(type) {
		case Heading:
			contents = append(contents, Section{Anchor: Anchor(string(block)), Title: visible(string(block))})
		case chart:
			charts = append(charts, standalone(block))
		}
	}
	var page bytes.Buffer
	err := pageTemplate.Execute(&page, pageData{visible(d.Title), template.CSS(documentStyle + pageStyle), contents, template.HTML(body.String())})
	return append([]File{{name + ".md", []byte(markdown.String())}, {name + ".html", page.Bytes()}}, charts...), err
}

var (
	//go:embed templates/page.html
	pageSource string
	//go:embed templates/document.css
	documentStyle string
	//go:embed templates/page.css
	pageStyle    string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
)

// Style is the CSS of the blocks. A page that shows a [Served] document adds that of its own frame.
func Style() string { return documentStyle }

type pageData struct {
	Title    string
	Style    template.CSS
	Contents []Section
	Body     template.HTML
}

// Anchor is the id of a heading.
func Anchor(heading string) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return cmp.Or(strings.Join(words, "-"), "section")
}
