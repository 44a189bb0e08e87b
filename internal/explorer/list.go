package explorer

import (
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"

	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
)

const (
	rowsOfAPage = 50
	maxPage     = 10_000_000
)

// listing is a list that a page shows, and what it needs to be counted and downloaded.
type listing[Row any] struct {
	query.List[Row]
	noun   string // for one row
	name   string // of its download
	crawls []listedCrawl
}

// list is one page of a query's rows.
type list[Row any] struct {
	Rows []Row
	pager
}

type pager struct {
	Address     address // of the first page
	SQL, Noun   string
	Page        int
	First, Last int64 // the numbers of the rows shown
	HasNext     bool
	Total       string // in words; empty if the count is left for a request of its own
}

// To gives the address of a page, counted from this one.
func (p pager) To(pages int) address {
	if p.Page+pages == 1 {
		return p.Address
	}
	return p.Address.With("page", strconv.Itoa(p.Page+pages))
}

// read gives the page that an address names. It counts all rows too, if that is quick or follows from the page.
func (rows listing[Row]) read(ctx context.Context, snapshot *store.Snapshot, a address) (l *list[Row], err error) {
	l = &list[Row]{pager: pager{Address: a.Without("page"), SQL: rows.SQL(query.Page{}) + ";", Noun: rows.noun, Page: 1}}
	if a.query.Has("page") {
		if l.Page, err = strconv.Atoi(a.Get("page")); err != nil || l.Page < 1 || l.Page > maxPage {
			return nil, badRequest("“%.40s” is not the number of a page.", a.Get("page"))
		}
	}
	offset := (l.Page - 1) * rowsOfAPage
	if l.Rows, err = rows.Rows(ctx, snapshot, query.Page{Offset: offset, Limit: rowsOfAPage + 1}); err != nil {
		return nil, err
	}
	if l.HasNext = len(l.Rows) > rowsOfAPage; l.HasNext {
		l.Rows = l.Rows[:rowsOfAPage]
	}
	l.First, l.Last = int64(offset+1), int64(offset+len(l.Rows))
	switch {
	case len(l.Rows) == 0 && l.Page > 1:
		return nil, notFound("The list ends before page %s.", plaintext.Number(l.Page))
	case !l.HasNext:
		l.Total = rows.inWords(l.Last)
	case areSmall(rows.crawls...):
		l.Total, err = rows.count(ctx, snapshot)
	}
	return l, err
}

func (rows listing[Row]) inWords(n int64) string { return plaintext.Count(n, rows.noun, rows.noun+"s") }

func (rows listing[Row]) count(ctx context.Context, snapshot *store.Snapshot) (string, error) {
	n, err := query.Length(ctx, snapshot, rows.List)
	return rows.inWords(n), err
}

// send gives all of a list in another form than a page: its rows as a file, or their number.
func (rows listing[Row]) send(w http.ResponseWriter, r *http.Request, snapshot *store.Snapshot, warn func(string)) error {
	ctx, format := r.Context(), r.FormValue("format")
	var write func(io.Writer, *store.Query) error
	file := &download{ResponseWriter: w, name: rows.name + "." + format}
	switch format {
	case "count":
		total, err := rows.count(ctx, snapshot)
		if err == nil {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			fmt.Fprintln(w, total)
		}
		return err
	case "csv":
		file.contentType, write = "text/csv; charset=utf-8", func(w io.Writer, result *store.Query) error { return export.CSV(ctx, w, result, false) }
	case "json":
		file.contentType, write = "application/json", func(w io.Writer, result *store.Query) error { return export.JSON(ctx, w, result) }
	default:
		return badRequest("A list comes as csv or json, not as “%.40s”.", format)
	}
	err := query.Download(ctx, snapshot, rows.List, func(result *store.Query) error { return write(file, result) })
	if err != nil && file.begun {
		warn(fmt.Sprintf("warning: the download of %s was cut short: %v", file.name, err))
		panic(http.ErrAbortHandler) // so that a part cannot pass for the whole
	}
	return err
}

// download sends its headers with its first bytes, so that an earlier error can still be a page.
type download struct {
	http.ResponseWriter
	name, contentType string
	begun             bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.begun {
		d.begun = true
		d.Header().Set("Content-Type", d.contentType)
		d.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	}
	return d.ResponseWriter.Write(data)
}
