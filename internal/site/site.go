// Package site is the pages as HTML: their templates, styles and scripts. It
// knows nothing of HTTP. Its styles build on those of a report, [reports.Style].
package site

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/reports"
)

//go:embed all:templates static
var files embed.FS

// Page is what the layout shows.
type Page struct {
	Template string // the file in templates, without .html, that defines "main"
	Title    string
	Section  string // the entry of the menu that is marked
	Data     any    // whatever that template reads
}

// Templates renders pages.
type Templates struct {
	version string
	pages   map[string]*template.Template
}

var functions = template.FuncMap{
	"number":    plaintext.Number[int64],
	"printable": plaintext.Printable,
	"date":      func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
}

// Parse joins each page with the files whose names begin with "_", which all pages share.
// sitePath gives the address of an origin's page, as a crawl found it.
func Parse(version string, sitePath func(origin, crawl string) string) *Templates {
	shared := template.New("").Funcs(functions).Funcs(fileFunctions).Funcs(listFunctions).Funcs(template.FuncMap{"sitePath": sitePath})
	shared = template.Must(shared.ParseFS(files, "templates/_*.html"))
	names, _ := fs.Glob(files, "templates/[^_]*.html") // the pattern is valid
	t := &Templates{version, map[string]*template.Template{}}
	for _, name := range names {
		t.pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return t
}

// Render gives a whole page.
func (t *Templates) Render(p Page) ([]byte, error) {
	var body bytes.Buffer
	err := t.pages[p.Template].ExecuteTemplate(&body, "layout", struct {
		Page
		Version string
	}{p, t.version})
	return body.Bytes(), err
}

// Static gives a file that pages load from /static/.
func Static(name string) ([]byte, error) {
	if name == "document.css" {
		return []byte(reports.Style()), nil
	}
	return files.ReadFile("static/" + name)
}
