package capture

import (
	"cmp"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

// Source gives the answer as it is inspected. The outcome is the capture's own, or the one that was stored with it.
func (c *Capture) Source(outcome Outcome) *inspect.Source {
	origin := cmp.Or(c.Answered, c.Origin)
	s := &inspect.Source{
		Name: origin + "/robots.txt", Origin: origin, Outcome: string(outcome), Status: c.Status,
		Failure: string(c.Failure), Error: c.Error, FinalURL: c.FinalURL, Redirects: len(c.Chain),
	}
	for _, known := range Outcomes() {
		if known.Outcome == outcome {
			s.Label, s.Conclusion = known.Label, known.Crawler
		}
	}
	switch outcome {
	case OutcomeFile:
		s.Body, s.Truncated = c.Body, c.Truncated
	case OutcomeHTML:
		s.Page = c.Body
	default:
		return s
	}
	s.Delivery = DeliveryOf(outcome == OutcomeHTML, c.Header.Get("Content-Type"), c.Gzip, c.Encoding)
	return s
}

// DeliveryOf says how a 200 answer was served.
func DeliveryOf(html bool, contentType string, gzip bool, declaredEncoding string) engine.Delivery {
	return engine.Delivery{HTML: html, ContentType: contentType, UndeclaredGzip: gzip && !strings.Contains(declaredEncoding, "gzip")}
}
