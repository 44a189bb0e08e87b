package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
)

// Also lists the kinds of document that the crawl asked for beside robots.txt.
func (c Crawl) Also() []string { return c.DocumentOptions().Also }

// addDocuments stores finished documents and kept pages, by origin, and gives the bodies that they refer to.
func addDocuments(ctx context.Context, tx pgx.Tx, crawl Crawl, byOrigin map[string]document.Progress) (bodies []Body, err error) {
	documents := newCopy("stored_documents", `crawl, origin, kind, url, outcome, status, failure, error, challenge, attempts, final_url, redirects,
		content_type, listed_pages, listed_elsewhere, listed_files, cut_files, saved, headers, repeated_headers, fetched_at, elapsed_ms, sha256, bytes`)
	pages := newCopy("stored_pages", "crawl, origin, cut, urls")
	var withPages []string
	for origin, progress := range byOrigin {
		for _, d := range progress.Finished {
			c := d.Capture
			documents.row().text(crawl.Name).text(origin).text(d.Kind).text(d.URL).text(string(d.Outcome)).integerOrNull(c.Status).
				textOrNull(string(c.Failure)).textOrNull(c.Error).textOrNull(string(d.Challenge)).integer(c.Attempts).textOrNull(c.FinalURL).
				integer(len(c.Chain)).textOrNull(d.ContentType).
				integer(d.Listed.Pages).integer(d.Listed.Elsewhere).integer(d.Listed.Files).integer(d.Listed.CutFiles).boolean(c.From == capture.FromFiles)
			if c.Header == nil {
				documents.null().null()
			} else {
				documents.headers(c.Header).repeatedHeaders(c.Header)
			}
			if c.FetchedAt.IsZero() {
				documents.null()
			} else {
				documents.timestamp(c.FetchedAt)
			}
			if documents.elapsed(c.Elapsed); c.Body == nil {
				documents.null().null()
			} else {
				bodies = append(bodies, Body{SHA256: keyOf(c.Body), Bytes: c.Body})
				documents.text(bodies[len(bodies)-1].SHA256).integer(len(c.Body))
			}
		}
		if progress.Pages != nil {
			withPages = append(withPages, origin)
			pages.row().text(crawl.Name).text(origin).boolean(progress.Pages.Cut).texts(progress.Pages.URLs)
		}
	}
	if withPages != nil {
		if _, err := tx.Exec(ctx, "DELETE FROM stored_pages WHERE crawl = $1 AND origin = ANY ($2)", crawl.Name, withPages); err != nil {
			return nil, err
		}
	}
	if err := pages.send(ctx, tx); err != nil {
		return nil, err
	}
	return bodies, documents.send(ctx, tx)
}

// Site is what a crawl has stored of one origin.
type Site struct {
	Robots    *capture.Capture
	Documents []document.Document
	Pages     *document.Pages // nil if none is kept
}

// Site loads an origin that has a fetch in the crawl.
func (s *Snapshot) Site(ctx context.Context, crawl Crawl, origin string) (*Site, error) {
	sites, err := s.Sites(ctx, crawl, []string{origin})
	if err == nil && sites[origin] == nil {
		err = fmt.Errorf("crawl %q has no answer from %s", crawl.Name, origin)
	}
	return sites[origin], err
}

// Sites is Site for many origins, by origin. It leaves out those that have no fetch.
func (s *Snapshot) Sites(ctx context.Context, crawl Crawl, origins []string) (sites map[string]*Site, err error) {
	err = s.read(ctx, func(tx pgx.Tx) (err error) {
		sites, err = sitesOf(ctx, tx, crawl, origins)
		return err
	})
	return sites, err
}

// sitesOf loads some origins of a crawl, by origin. It leaves out those that have no fetch.
func sitesOf(ctx context.Context, tx pgx.Tx, crawl Crawl, origins []string) (map[string]*Site, error) {
	sites := make(map[string]*Site, len(origins))
	var batch pgx.Batch
	batch.Queue(`
		SELECT origin, coalesce(answered, ''), coalesce(status, 0), coalesce(failure, ''), coalesce(error, ''), coalesce(final_url, ''), chain,
		       headers, repeated_headers, truncated, fetched_at, CASE WHEN outcome IN ('file', 'html') THEN (SELECT body FROM stored_bodies b WHERE b.sha256 = f.sha256) END
		FROM stored_fetches f WHERE crawl = $1 AND origin = ANY ($2)`, crawl.Name, origins).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			var c capture.Capture
			var h storedHeaders
			err := rows.Scan(&c.Origin, &c.Answered, &c.Status, &c.Failure, &c.Error, &c.FinalURL, &c.Chain, &h.joined, &h.repeated, &c.Truncated, &c.FetchedAt, &c.Body)
			if err != nil {
				return err
			}
			c.Header, sites[c.Origin] = h.header(), &Site{Robots: &c}
		}
		return rows.Err()
	})
	batch.Queue(selectDocuments+documentOrder, crawl.Name, origins).Query(eachDocument(func(origin string, d document.Document) {
		if site := sites[origin]; site != nil {
			site.Documents = append(site.Documents, d)
		}
	}))
	batch.Queue("SELECT origin, urls, cut FROM stored_pages WHERE crawl = $1 AND origin = ANY ($2)", crawl.Name, origins).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			var origin string
			var pages document.Pages
			if err := rows.Scan(&origin, &pages.URLs, &pages.Cut); err != nil {
				return err
			}
			if site := sites[origin]; site != nil {
				site.Pages = &pages
			}
		}
		return rows.Err()
	})
	return sites, tx.SendBatch(ctx, &batch).Close()
}

const (
	selectDocuments = `
		SELECT origin, kind, url, outcome, coalesce(challenge, ''), coalesce(content_type, ''), listed_pages, listed_elsewhere, listed_files, cut_files,
		       coalesce(status, 0), coalesce(failure, ''), coalesce(error, ''), coalesce(final_url, ''), headers, repeated_headers,
		       CASE WHEN saved THEN '` + capture.FromFiles + `' ELSE '' END, (SELECT body FROM stored_bodies b WHERE b.sha256 = d.sha256)
		FROM stored_documents d WHERE crawl = $1 AND origin = ANY ($2)`
	documentOrder = " ORDER BY origin, kind, url"
	// selectReadDocuments keeps to those of the kinds $3 that were read.
	selectReadDocuments = selectDocuments + " AND outcome = 'file' AND kind = ANY ($3)" + documentOrder
)

// eachDocument reads the rows of selectDocuments.
func eachDocument(add func(origin string, d document.Document)) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		for rows.Next() {
			var origin string
			var h storedHeaders
			c := &capture.Capture{}
			d := document.Document{Capture: c}
			err := rows.Scan(&origin, &d.Kind, &d.URL, &d.Outcome, &d.Challenge, &d.ContentType, &d.Listed.Pages, &d.Listed.Elsewhere, &d.Listed.Files, &d.Listed.CutFiles,
				&c.Status, &c.Failure, &c.Error, &c.FinalURL, &h.joined, &h.repeated, &c.From, &c.Body)
			if err != nil {
				return err
			}
			c.Header, c.Truncated = h.header(), c.Failure == document.FlawTooLarge
			add(origin, d)
		}
		return rows.Err()
	}
}

// DocumentCount is how many documents of one kind had one outcome and failure.
type DocumentCount struct {
	Kind, Outcome, Failure string
	Documents              int64
}

// DocumentOutcomes counts the crawl's documents. Those not yet asked for have the outcome "pending".
func (s *Store) DocumentOutcomes(ctx context.Context, crawl Crawl) ([]DocumentCount, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT * FROM (SELECT kind, outcome, coalesce(failure, '') AS failure, count(*) AS n FROM stored_documents WHERE crawl = $1 GROUP BY 1, 2, 3
		               UNION ALL SELECT kind, 'pending', '', count(*) FROM pending_documents WHERE crawl = $1 GROUP BY 1) counts
		ORDER BY array_position($2, kind::text), n DESC, outcome, failure`, crawl.Name, crawl.Also())
	return pgx.CollectRows(rows, pgx.RowToStructByPos[DocumentCount])
}
