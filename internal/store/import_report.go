package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Published is a crawl as its report holds it.
type Published struct {
	Crawl  // its Provenance is empty if the report is too old to tell
	Folder string
	Labels []string      // those of LabelRows
	Bodies PublishedRows // each body
	// These give each row of a view as a JSON object. All but Fetches are nil if the report lacks the file.
	Fetches, Retries, Agents, LabelRows PublishedRows
	Documents, Pages, Undrawn           PublishedRows
	OldLabels                           PublishedRows // the view labels, of a report from before label_rows
}

// PublishedRows calls add with each row of a file.
type PublishedRows func(add func([]byte) error) error

// Restore stores all the crawls, or none, and returns the names that they got.
func (s *Store) Restore(ctx context.Context, crawls []Published) (names []string, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, shareBodies+`;
			CREATE TEMPORARY TABLE published_rows (cells jsonb) ON COMMIT DROP;
			CREATE TEMPORARY TABLE published_bodies (LIKE stored_bodies INCLUDING COMPRESSION) ON COMMIT DROP`); err != nil {
			return err
		}
		for _, p := range crawls {
			name, err := p.restore(ctx, tx)
			// The classes of bad data and of broken constraints.
			if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && (refusal.Code[:2] == "22" || refusal.Code[:2] == "23") {
				err = fmt.Errorf("its rows are damaged: %s", refusal.Message)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", p.Folder, err)
			}
			names = append(names, name)
		}
		if _, err := tx.Exec(ctx, markChallenges, names); err != nil {
			return err
		}
		// The order is that of addBodies, so that the two cannot deadlock.
		_, err := tx.Exec(ctx, `
			INSERT INTO stored_bodies SELECT DISTINCT ON (sha256) * FROM published_bodies
			WHERE sha256 IN (SELECT sha256 FROM stored_fetches WHERE crawl = ANY ($1) UNION ALL SELECT sha256 FROM stored_documents WHERE crawl = ANY ($1))
			ORDER BY sha256 ON CONFLICT DO NOTHING`, names)
		if err == nil {
			_, err = tx.Exec(ctx, "CALL stored_mend_outcomes($1)", names)
		}
		if err == nil {
			_, err = tx.Exec(ctx, analyzeImported)
		}
		return err
	})
	return names, err
}

func (p Published) restore(ctx context.Context, tx pgx.Tx) (string, error) {
	name, created, err := insertCrawl(ctx, tx, NewCrawl{
		Name: p.Name, Source: p.Source, List: p.List, ListSHA256: p.ListSHA256, Options: p.Options, ToolVersion: p.ToolVersion, Sample: p.Sample,
	})
	if err == nil && !created {
		err = NameTaken(name)
	}
	if err == nil {
		err = p.load(ctx, tx)
	}
	if err != nil {
		return "", err
	}
	// A report of an earlier release lacks the newer columns, which take their defaults.
	var columns string
	err = tx.QueryRow(ctx, `
		SELECT coalesce(string_agg(quote_ident(attname), ', '), 'origin') FROM pg_attribute
		WHERE attrelid = 'stored_fetches'::regclass AND attnum > 0 AND attname <> 'crawl' AND (SELECT cells FROM published_rows LIMIT 1) ? attname`).Scan(&columns)
	if err != nil {
		return "", err
	}
	var fetches, bodiless int64
	err = tx.QueryRow(ctx, strings.ReplaceAll(`
		WITH added AS (
			INSERT INTO stored_fetches (crawl, {columns})
			SELECT $1, {columns} FROM published_rows, jsonb_populate_record(NULL::stored_fetches, cells) RETURNING sha256)
		SELECT (SELECT count(*) FROM added), (SELECT count(sha256) FROM (SELECT sha256 FROM added EXCEPT SELECT sha256 FROM published_bodies) lacking)`,
		"{columns}", columns), name).Scan(&fetches, &bodiless)
	switch {
	case err != nil:
		return "", err
	case fetches != p.Asked:
		return "", fmt.Errorf("it holds %d of its crawl's %d fetches; a report made with --where cannot restore its crawl", fetches, p.Asked)
	case bodiless > 0:
		return "", fmt.Errorf("it lacks %d of the bodies of its fetches", bodiless)
	}
	for _, step := range []func(context.Context, pgx.Tx, string) error{respellStrata, p.restoreRetries, p.restoreUndrawn, p.restoreDocuments, p.restoreAgents, p.restoreLabels, p.finish} {
		if err := step(ctx, tx, name); err != nil {
			return "", err
		}
	}
	return name, nil
}

func (p Published) load(ctx context.Context, tx pgx.Tx) error {
	if err := loadRows(ctx, tx, p.Fetches); err != nil {
		return err
	}
	bodies := newCopy("published_bodies", "sha256, body, escaped")
	err := p.Bodies(func(body []byte) error {
		return bodies.body(keyOf(body), body).sendIfLarge(ctx, tx)
	})
	if err != nil {
		return err
	}
	return bodies.send(ctx, tx)
}

// loadRows leaves only these rows in published_rows.
func loadRows(ctx context.Context, tx pgx.Tx, read PublishedRows) error {
	if _, err := tx.Exec(ctx, "TRUNCATE published_rows"); err != nil {
		return err
	}
	rows := newCopy("published_rows", "cells")
	if err := read(func(cells []byte) error { return rows.row().jsonb(cells).sendIfLarge(ctx, tx) }); err != nil {
		return err
	}
	return rows.send(ctx, tx)
}

func (p Published) restoreRetries(ctx context.Context, tx pgx.Tx, name string) error {
	if p.Retries == nil {
		return nil
	}
	if err := loadRows(ctx, tx, p.Retries); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO stored_retries (crawl, origin, failed_at, cause, error)
		SELECT $1, origin, failed_at, cause, error FROM published_rows, jsonb_populate_record(NULL::retries, cells)`, name)
	return err
}

// finish goes by the rows where the report does not tell what was observed: saved files have no headers, and one date.
func (p Published) finish(ctx context.Context, tx pgx.Tx, name string) error {
	if p.Observed == "" {
		var saved bool
		err := tx.QueryRow(ctx, "SELECT bool_and(status IS NOT DISTINCT FROM 200 AND headers = '{}') FROM stored_fetches WHERE crawl = $1", name).Scan(&saved)
		if err != nil {
			return err
		}
		p.Provenance = Provenance{ImportKind: FromWARC, Observed: ObservedHeaders, DatedBy: DatedBySource}
		if saved && p.Source == SourceImport {
			p.Provenance = Provenance{ImportKind: FromFiles, Observed: ObservedBodies, DatedBy: DatedByImport}
		}
		// The date that a user gives is a midnight.
		if p.ImportKind == FromFiles && p.StartedAt.Equal(p.StartedAt.Truncate(24*time.Hour)) {
			p.DatedBy = DatedByUser
		}
	}
	if p.Source != SourceImport {
		p.ImportKind = FromReport
	}
	_, err := tx.Exec(ctx, `
		UPDATE stored_crawls SET asked = $2, started_at = $3, finished_at = $4, import_kind = $5, observed = $6, dated_by = $7,
			series = nullif($8, ''), period = nullif($9, ''), damaged_records = $10, listed = $11
		WHERE name = $1`, name, p.Asked, p.StartedAt, p.FinishedAt, p.ImportKind, p.Observed, p.DatedBy, p.Series, p.Period, p.DamagedRecords, p.Listed)
	return err
}
