package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/seeds"
)

// Create stores a crawl with all its origins pending, or, if the list ends in
// an error, nothing. It fills in the list's hash.
func (s *Store) Create(ctx context.Context, c NewCrawl, list iter.Seq2[seeds.Seed, error]) (Crawl, error) {
	var name string
	err := s.write(ctx, func(tx pgx.Tx) (err error) {
		if c.ListSHA256, err = loadList(ctx, tx, list); err != nil {
			return err
		}
		var created bool
		if name, created, err = insertCrawl(ctx, tx, c); err != nil || !created {
			return err
		}
		if err := addUndrawn(ctx, tx, c.DrawnFrom, "crawl", name); err != nil {
			return err
		}
		order := takingTurns
		if c.Queued {
			order = byDomain
		}
		return addPending(ctx, tx, c, name, mergedList(order))
	})
	if err != nil {
		return Crawl{}, err
	}
	if err := s.refreshStatistics(ctx, "stored_pending"); err != nil {
		return Crawl{}, err
	}
	return s.Crawl(ctx, name)
}

// loadList copies the list into the temporary table listed, and returns its hash.
func loadList(ctx context.Context, tx pgx.Tx, list iter.Seq2[seeds.Seed, error]) (string, error) {
	_, err := tx.Exec(ctx, `
		CREATE TEMPORARY TABLE listed (
			place bigint, rank bigint, bare boolean,
			origin text COLLATE "C", host text COLLATE "C", domain text COLLATE "C", stratum text COLLATE "C"
		) ON COMMIT DROP`)
	if err != nil {
		return "", err
	}
	rows := newCopy("listed", "place, rank, bare, origin, host, domain, stratum")
	hash := sha256.New()
	var place int64
	for seed, err := range list {
		if err != nil {
			return "", err
		}
		if seed.Stratum == wholeCrawl {
			return "", fmt.Errorf("%s: the stratum name %q is reserved for the whole crawl", seed.Origin, wholeCrawl)
		}
		place++
		origin := seed.Origin.String()
		fmt.Fprintf(hash, "%s\t%s\t%d\n", origin, seed.Stratum, seed.Rank)
		rows.row().bigint(place).bigintOrNull(seed.Rank).boolean(seed.Bare).
			text(origin).text(seed.Origin.Host).text(capture.Domain(seed.Origin.Host)).textOrNull(seed.Stratum)
		if err := rows.sendIfLarge(ctx, tx); err != nil {
			return "", err
		}
	}
	if place == 0 {
		return "", errors.New("the list holds no hosts")
	}
	return hex.EncodeToString(hash.Sum(nil)), rows.send(ctx, tx)
}

// The orders in which origins are asked. Both keep close to the list's own.
const (
	// A thousand hosts of one domain in a row would leave the fetcher waiting
	// on that domain's limit with nothing else to do.
	takingTurns = "turn, place"
	// A domain's limit holds across workers because one batch has all its hosts.
	byDomain = "domain_place, place"
)

const pendingColumns = "position, rank, bare, origin, host, domain, strata"

// mergedList is the query that gives pendingColumns for each distinct origin in listed.
func mergedList(order string) string {
	return `
		SELECT row_number() OVER (ORDER BY ` + order + `), rank, bare, origin, host, domain, strata
		FROM (SELECT origin, host, domain, min(place) AS place, min(rank) AS rank, bool_or(bare) AS bare,
		             coalesce(array_agg(DISTINCT stratum) FILTER (WHERE stratum IS NOT NULL), '{}') AS strata,
		             row_number() OVER in_domain AS turn, first_value(min(place)) OVER in_domain AS domain_place
		      FROM listed GROUP BY domain, host, origin
		      WINDOW in_domain AS (PARTITION BY domain ORDER BY min(place))) origins`
}

// addPending fills a new crawl from a query that gives pendingColumns, and enqueues it if it is for workers.
func addPending(ctx context.Context, tx pgx.Tx, c NewCrawl, name, origins string) error {
	crawl := Crawl{Name: name, Options: c.Options}
	err := tx.QueryRow(ctx, `
		WITH added AS (INSERT INTO stored_pending (crawl, `+pendingColumns+`) SELECT $1, o.* FROM (`+origins+`) o RETURNING 1)
		UPDATE stored_crawls SET asked = (SELECT count(*) FROM added) WHERE name = $1 RETURNING id, asked`,
		name).Scan(&crawl.ID, &crawl.Asked)
	if err != nil {
		return err
	}
	if err := respellStrata(ctx, tx, name); err != nil || !c.Queued {
		return err
	}
	return enqueue(ctx, tx, crawl)
}

// respellStrata makes one stratum of those that differ only in letter case. All the crawl's origins must be stored.
func respellStrata(ctx context.Context, tx pgx.Tx, crawl string) error {
	_, err := tx.Exec(ctx, "CALL stored_respell_strata($1)", crawl)
	return err
}
