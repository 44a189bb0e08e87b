// Package explorer serves pages over the packages figures and inspect. It
// computes no figure or verdict of its own, and only reads the database.
package explorer

import (
	"net/http"

	"github.com/robotscensus/robotscensus/pipeline/internal/fetch"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Config is what the pages are made from.
type Config struct {
	Store   *store.Store
	Version string
	Fetch   fetch.Options // how the checker asks a site
	Hosts   []string      // the names that it answers to, beside localhost and IP addresses
	Warn    func(message string)
}

type explorer struct {
	Config
	sitesAsked *siteFetcher
}

// handler writes a page, or returns an error before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

func (e *explorer) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, page := range map[string]handler{
		"GET /{$}": e.crawls,

		"GET /sites/{host}":            e.site,
		"GET /sites/{host}/robots.txt": e.downloadStored,
		"GET /check":                   e.check,
		"POST /check":                  e.check,
		"POST /check/fixed":            e.downloadFixed,
		"POST /check/generated":        e.generate,
		"GET /generate":                e.generate,
		"POST /generate":               e.generate,

		"/": func(http.ResponseWriter, *http.Request) error { return notFound("There is no page at this address.") },
	} {
		mux.Handle(pattern, e.answer(page))
	}
	mux.Handle("GET /static/{file}", e.answer(serveStatic))
	return e.guard(mux)
}
