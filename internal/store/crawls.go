package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/sample"
)

var (
	// ErrNoCrawl is wrapped by the error for a name that no crawl has.
	ErrNoCrawl = errors.New("no such crawl")
	// ErrNoCrawlYet is the ErrNoCrawl of an empty database.
	ErrNoCrawlYet = fmt.Errorf("%w: the database holds none yet; `crawl` makes one", ErrNoCrawl)
	// ErrNameTaken is wrapped by the error for a name that a crawl already has.
	ErrNameTaken = errors.New("the name is taken")
)

// The values of Crawl.Source.
const (
	SourceNetwork = "network"
	SourceImport  = "import"
	SourceReplay  = "replay"
	SourceSample  = "sample"
)

// Crawl is a row of the crawls view, where its fields are described.
type Crawl struct {
	ID              int32
	Name            string
	Source          string
	State           string
	StartedAt       time.Time
	FinishedAt      *time.Time
	Asked, Pending  int64
	AnalyzerVersion int // 0 until it is analyzed
	List            string
	ListSHA256      string
	Options         json.RawMessage
	ToolVersion     string
	Schedule        string
	Provenance
	Series, Period string         // empty unless a split import made it
	OwnAgents      bool           // it was restored from a report whose crawlers differ from the agents table
	Sample         *sample.Design // nil unless its origins were drawn from the list
}

// Finished reports whether every origin has its fetch and its documents.
func (c Crawl) Finished() bool { return c.FinishedAt != nil }

// Empty reports whether the crawl is unfinished and has no fetch yet, as an import has none until its end.
func (c Crawl) Empty() bool { return !c.Finished() && c.Asked == c.Pending }

// Imported reports whether the crawl's answers were read from files. One that
// was restored from its report keeps its first source, but not all its options.
func (c Crawl) Imported() bool { return c.Source == SourceImport || c.ImportKind != "" }

// HowToFinish tells a user what an unfinished crawl needs.
func (c Crawl) HowToFinish() string {
	switch {
	case c.State != "interrupted":
		return "it is still " + c.State
	case c.Imported():
		return "the same `crawl import` again finishes it"
	}
	return "`crawl resume " + c.Name + "` finishes it"
}

const selectCrawls = `
	SELECT s.id, name, c.source, c.state, c.started_at, c.finished_at, c.asked, c.pending,
	       coalesce(c.analyzer_version, 0), c.list, c.list_sha256, c.options, c.tool_version, coalesce(c.schedule, ''),
	       coalesce(c.import_kind, ''), c.observed, c.dated_by, c.damaged_records, s.listed, coalesce(c.series, ''), coalesce(c.period, ''),
	       EXISTS (SELECT FROM stored_restored_agents a WHERE a.crawl = c.name), s.sample
	FROM crawls c JOIN stored_crawls s USING (name) `

// Crawls lists all crawls, in the order of their creation.
func (s *Store) Crawls(ctx context.Context) ([]Crawl, error) {
	rows, _ := s.pool.Query(ctx, selectCrawls+"ORDER BY s.id")
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Crawl])
}

// Crawl finds a crawl by name. The empty name is the crawl created last, of those that are not Empty.
func (s *Store) Crawl(ctx context.Context, name string) (Crawl, error) {
	rows, _ := s.pool.Query(ctx, selectCrawls+`
		WHERE $1 IN (name, '')
		ORDER BY s.finished_at IS NOT NULL OR EXISTS (SELECT FROM stored_fetches f WHERE f.crawl = s.name) DESC, s.id DESC LIMIT 1`, asText(name))
	crawl, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Crawl])
	switch {
	case errors.Is(err, pgx.ErrNoRows) && name == "":
		err = ErrNoCrawlYet
	case errors.Is(err, pgx.ErrNoRows):
		err = fmt.Errorf("%w: %q; `crawl list` shows the names", ErrNoCrawl, name)
	case err == nil && name == "" && crawl.Empty():
		err = fmt.Errorf("%w: none holds an answer yet, and %s is unfinished; %s", ErrNoCrawl, crawl.Name, crawl.HowToFinish())
	}
	return crawl, err
}

// NewCrawl describes a crawl to create.
type NewCrawl struct {
	Name string
	// Numbered adds -2, -3 and so on to a name that is taken.
	Numbered    bool
	Source      string
	List        string
	ListSHA256  string
	Options     json.RawMessage
	ToolVersion string
	Queued      bool // left to workers
	Sample      *sample.Design
	DrawnFrom   *sample.List // nil unless Sample is set, and for the run of a schedule
	Schedule    string
}

// insertCrawl returns the name that the crawl got. An unfinished crawl that
// was begun with the same chosen name, list and options is the same job: it is
// left as it is, and created is false.
func insertCrawl(ctx context.Context, tx pgx.Tx, c NewCrawl) (name string, created bool, err error) {
	for number := 1; ; number++ {
		if name = c.Name; number > 1 {
			name = fmt.Sprintf("%s-%d", c.Name, number)
		}
		tag, err := tx.Exec(ctx, `
			INSERT INTO stored_crawls (name, source, list, list_sha256, options, tool_version, queued, schedule, sample)
			VALUES ($1, $2, $3, $4, $5, $6, $7, nullif($8, ''), $9) ON CONFLICT (name) DO NOTHING`,
			name, c.Source, asText(c.List), c.ListSHA256, c.Options, c.ToolVersion, c.Queued, c.Schedule, c.Sample)
		if err != nil || tag.RowsAffected() == 1 {
			return name, true, err
		}
		if c.Numbered {
			continue
		}
		var finished, same bool
		err = tx.QueryRow(ctx, `
			SELECT finished_at IS NOT NULL, (source, list_sha256, options, queued) = ($2, $3, $4::jsonb, $5) AND sample IS NOT DISTINCT FROM $6::jsonb
			FROM stored_crawls WHERE name = $1`,
			name, c.Source, c.ListSHA256, c.Options, c.Queued, c.Sample).Scan(&finished, &same)
		switch {
		case err != nil || same && !finished:
			return name, false, err
		case finished:
			return name, false, NameTaken(name)
		default:
			return name, false, fmt.Errorf("%w: %q is an unfinished crawl with another list or other options; finish it with `crawl resume %s`, or choose another --name",
				ErrNameTaken, name, name)
		}
	}
}

// Finish marks the crawl as finished if no origin or document is pending.
func (s *Store) Finish(ctx context.Context, crawl Crawl) error {
	tag, err := s.pool.Exec(ctx, `
		UPDATE stored_crawls SET finished_at = now()
		WHERE id = $1 AND finished_at IS NULL AND NOT EXISTS (SELECT FROM stored_pending WHERE crawl = $2)
		  AND NOT EXISTS (SELECT FROM stored_visits WHERE crawl = $2)`,
		crawl.ID, crawl.Name)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	if _, err := s.pool.Exec(ctx, "VACUUM (SKIP_LOCKED, TRUNCATE false) stored_pending, stored_visits"); err != nil {
		return err
	}
	return s.refreshStatistics(ctx, "stored_crawls, stored_fetches, stored_bodies, stored_documents, stored_pages")
}

// OutcomeCount is how many origins of a crawl had one outcome, failure and kind of refusal.
type OutcomeCount struct {
	Outcome, Failure string
	Refusal          string // a kind that is counted apart: "challenge" or "402"
	Origins          int64
}

// Outcomes counts the crawl's fetches.
func (s *Store) Outcomes(ctx context.Context, crawl Crawl) ([]OutcomeCount, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT outcome, coalesce(failure, ''), CASE WHEN challenge IS NOT NULL THEN 'challenge' WHEN status = 402 THEN '402' ELSE '' END, count(*)
		FROM stored_fetches WHERE crawl = $1 GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3`, crawl.Name)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[OutcomeCount])
}
