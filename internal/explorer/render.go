package explorer

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

//go:embed all:templates static
var files embed.FS

// page is what the layout shows.
type page struct {
	Template string // the file in templates, without .html, that defines "main"
	Title    string
	Section  string // the entry of the menu that is marked
	Status   int    // 200 unless set
	Data     any    // whatever that template reads
}

var functions = template.FuncMap{
	"number":    plaintext.Number[int64],
	"printable": plaintext.Printable,
	"date":      func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
}

// templates holds each page, joined with the files whose names begin with "_", which all pages share.
var templates = func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(functions).Funcs(fileFunctions).Funcs(listFunctions).ParseFS(files, "templates/_*.html"))
	names, _ := fs.Glob(files, "templates/[^_]*.html") // the pattern is valid
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
}()

// render writes a whole page, or nothing if it returns an error.
func (e *explorer) render(w http.ResponseWriter, p page) error {
	var body bytes.Buffer
	err := templates[p.Template].ExecuteTemplate(&body, "layout", struct {
		page
		Version string
	}{p, e.Version})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = body.WriteTo(w) // a reader who has left needs no message
	return nil
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := "static/" + r.PathValue("file")
	content, err := files.ReadFile(name)
	if err != nil {
		return notFound("There is no file at this address.")
	}
	w.Header().Set("Cache-Control", "max-age=300")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
