package history

import (
	"context"
	"fmt"
	"net/http"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
)

// Fetch is all that one crawl keeps of one origin's answer.
type Fetch struct {
	Capture  capture.Capture
	Outcome  capture.Outcome
	Observed string // as in the crawls view
}

// Label is one value that an origin has for a label.
type Label struct{ Label, Value string }

type siteFetchRow struct {
	Origin, Outcome, Observed                   string
	Status, Attempts                            int
	Failure, Error, Answered, FinalURL, Address string
	ContentType, Encoding                       string
	CertificateFault                            capture.CertificateFault
	Gzip, Truncated                             bool
	Chain                                       []capture.Hop
	Headers                                     map[string]string
	Body                                        []byte
}

// FetchOf reads one answer. It wraps ErrNoSite if the crawl has none from the origin.
func FetchOf(ctx context.Context, snapshot *store.Snapshot, crawl, origin string) (*Fetch, error) {
	fetches, err := FetchesOf(ctx, snapshot, crawl, []string{origin})
	if err == nil && fetches[origin] == nil {
		err = fmt.Errorf("%w %s under the name %s", ErrNoSite, origin, crawl)
	}
	return fetches[origin], err
}

// FetchesOf reads the answers that a crawl has from some origins, by origin.
func FetchesOf(ctx context.Context, snapshot *store.Snapshot, crawl string, origins []string) (map[string]*Fetch, error) {
	rows, err := store.Collect[siteFetchRow](ctx, snapshot, fmt.Sprintf(`SELECT origin, outcome, observed, coalesce(status, 0), attempts,
  coalesce(failure, ''), coalesce(error, ''), coalesce(answered, ''), coalesce(final_url, ''), coalesce(address, ''),
  coalesce(content_type, ''), coalesce(encoding, ''), coalesce(certificate_fault, ''), gzip, truncated, chain, headers, body
FROM stored_fetches f JOIN stored_crawls c ON c.name = f.crawl LEFT JOIN stored_bodies USING (sha256)
WHERE crawl = %s AND origin IN (%s)`, query.Literal(crawl), query.Literals(origins)))
	fetches := map[string]*Fetch{}
	for _, row := range rows {
		fetches[row.Origin] = row.fetch()
	}
	return fetches, err
}

func (r siteFetchRow) fetch() *Fetch {
	header := http.Header{}
	for name, value := range r.Headers {
		header.Set(name, value)
	}
	if r.ContentType != "" {
		header.Set("Content-Type", r.ContentType)
	}
	return &Fetch{Outcome: capture.Outcome(r.Outcome), Observed: r.Observed, Capture: capture.Capture{
		Origin: r.Origin, Status: r.Status, Failure: capture.Failure(r.Failure), Error: r.Error, Attempts: r.Attempts,
		Answered: r.Answered, FinalURL: r.FinalURL, Chain: r.Chain, Address: r.Address, Header: header,
		Body: r.Body, Truncated: r.Truncated, Gzip: r.Gzip, Encoding: r.Encoding, CertificateFault: r.CertificateFault,
	}}
}

// LabelsOf gives an origin's rows of the labels view, which itself reads the whole crawl to share out weights.
func LabelsOf(ctx context.Context, snapshot *store.Snapshot, crawl, origin string) ([]Label, error) {
	return store.Collect[Label](ctx, snapshot, fmt.Sprintf(
		"SELECT DISTINCT label, value FROM stored_origin_labels WHERE crawl = %s AND origin = %s AND asked AND value IS NOT NULL ORDER BY 1, 2", query.Literal(crawl), query.Literal(origin)))
}

// NamedLabelsOf is LabelsOf for many origins, by origin, and for only some labels.
func NamedLabelsOf(ctx context.Context, snapshot *store.Snapshot, crawl string, origins, names []string) (map[string][]Label, error) {
	labels := map[string][]Label{}
	if len(names) == 0 {
		return labels, nil
	}
	rows, err := store.Collect[struct{ Origin, Label, Value string }](ctx, snapshot, fmt.Sprintf(
		"SELECT DISTINCT origin, label, value FROM stored_origin_labels WHERE crawl = %s AND origin IN (%s) AND label IN (%s) AND asked AND value IS NOT NULL ORDER BY 2, 3",
		query.Literal(crawl), query.Literals(origins), query.Literals(names)))
	for _, row := range rows {
		labels[row.Origin] = append(labels[row.Origin], Label{row.Label, row.Value})
	}
	return labels, err
}
