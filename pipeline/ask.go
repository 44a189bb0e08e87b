package pipeline

import (
	"context"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/fetch"
	"github.com/robotscensus/robotscensus/seeds"
)

// Answer is what one origin said when it was asked for /robots.txt.
type Answer struct {
	Origin     string // the one that was asked, or the fallback that answered
	Outcome    string // as in the fetches view
	Label      string // the outcome in words
	Conclusion string // what RFC 9309 tells a crawler; empty where it is silent
	Status     int    // 0 if there was no answer
	Failure    string
	Error      string
	FinalURL   string
	Redirects  int
	Delivery   engine.Delivery // of a 200 answer
	Body       []byte          // only if the outcome is "file"
	Page       []byte          // the body, only if the outcome is "html"
	Truncated  bool            // the body went on past what is kept
}

// Ask fetches one origin as a crawl would, with no database. A site's failure is an Answer, not an error.
func Ask(ctx context.Context, seed seeds.Seed, options FetchOptions) (Answer, error) {
	fetcher, err := fetch.New(fetch.Options(options))
	if err != nil {
		return Answer{}, err
	}
	c, err := fetcher.Fetch(ctx, fetch.Target{Origin: seed.Origin.String(), Bare: seed.Bare})
	if err != nil {
		return Answer{}, err
	}
	s := c.Source(c.Outcome())
	return Answer{
		Origin: c.Answered, Outcome: s.Outcome, Label: s.Label, Conclusion: s.Conclusion, Status: s.Status, Failure: s.Failure, Error: s.Error,
		FinalURL: s.FinalURL, Redirects: s.Redirects, Delivery: s.Delivery, Body: s.Body, Page: s.Page, Truncated: s.Truncated,
	}, nil
}
