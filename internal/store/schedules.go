package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/internal/sample"
	"github.com/robotscensus/robotscensus/seeds"
)

// Schedule is a list and options that workers crawl at set times.
type Schedule struct {
	Name       string
	Cron       string
	NextRun    time.Time
	Origins    int64
	List       string
	ListSHA256 string
	Options    json.RawMessage
	Sample     *sample.Design
}

const scheduleColumns = "name, cron, next_run, origins, list, list_sha256, options, sample"

// AddSchedule stores a schedule with its list, and fills in what follows from the list. For a sample, drawnFrom is the whole list.
func (s *Store) AddSchedule(ctx context.Context, schedule Schedule, list iter.Seq2[seeds.Seed, error], drawnFrom *sample.List) (Schedule, error) {
	err := s.write(ctx, func(tx pgx.Tx) (err error) {
		tag, err := tx.Exec(ctx, "INSERT INTO stored_schedules ("+scheduleColumns+") VALUES ($1, $2, $3, 0, $4, '', $5, $6) ON CONFLICT DO NOTHING",
			schedule.Name, schedule.Cron, schedule.NextRun, asText(schedule.List), schedule.Options, schedule.Sample)
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return fmt.Errorf("%w: there is a schedule named %q; choose another name, or run `crawl schedule remove %[2]s`", ErrNameTaken, schedule.Name)
		}
		if schedule.ListSHA256, err = loadList(ctx, tx, list); err != nil {
			return err
		}
		if err := addUndrawn(ctx, tx, drawnFrom, "schedule", schedule.Name); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `
			WITH added AS (INSERT INTO stored_scheduled (schedule, `+pendingColumns+`) SELECT $1, o.* FROM (`+mergedList(byDomain)+`) o RETURNING 1)
			UPDATE stored_schedules SET origins = (SELECT count(*) FROM added), list_sha256 = $2 WHERE name = $1 RETURNING origins`,
			schedule.Name, schedule.ListSHA256).Scan(&schedule.Origins)
	})
	return schedule, err
}

// Schedules lists the schedules by name.
func (s *Store) Schedules(ctx context.Context) ([]Schedule, error) {
	rows, _ := s.pool.Query(ctx, "SELECT "+scheduleColumns+" FROM stored_schedules ORDER BY name")
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Schedule])
}

// RemoveSchedule deletes a schedule and its list. Its crawls stay.
func (s *Store) RemoveSchedule(ctx context.Context, name string) error {
	return s.write(ctx, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, "DELETE FROM stored_schedules WHERE name = $1", asText(name))
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return fmt.Errorf("no such schedule: %q; `crawl schedule list` shows the names", name)
		}
		_, err = tx.Exec(ctx, "WITH gone AS (DELETE FROM stored_undrawn WHERE schedule = $1) DELETE FROM stored_scheduled WHERE schedule = $1", name)
		return err
	})
}

// Run is what to do about a schedule that is due.
type Run struct {
	Crawl   NewCrawl
	NextRun time.Time
}

// StartDueRun queues a crawl for one schedule that is due and whose last run
// has ended, and returns its name, or "" if there is none. The crawl and the
// schedule's next time are written together, under the lock of the schedule's
// row, so each tick starts one run however many workers look. The clock is the
// server's, which all workers share.
func (s *Store) StartDueRun(ctx context.Context, plan func(due Schedule, now time.Time) (Run, error)) (name string, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		const idle = "NOT EXISTS (SELECT FROM stored_crawls WHERE schedule = s.name AND queued)"
		rows, _ := tx.Query(ctx, "SELECT "+scheduleColumns+" FROM stored_schedules s WHERE next_run <= now() AND "+idle+
			" ORDER BY next_run LIMIT 1 FOR UPDATE SKIP LOCKED")
		due, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Schedule])
		if err != nil {
			return err
		}
		// Asked again, since a run may have been committed between that query's start and its lock.
		var now time.Time
		if err := tx.QueryRow(ctx, "SELECT now() FROM stored_schedules s WHERE name = $1 AND "+idle, due.Name).Scan(&now); err != nil {
			return err
		}
		run, err := plan(due, now)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "UPDATE stored_schedules SET next_run = $2 WHERE name = $1", due.Name, run.NextRun); err != nil {
			return err
		}
		if name, _, err = insertCrawl(ctx, tx, run.Crawl); err != nil {
			return err
		}
		err = insertUndrawn(ctx, tx, `
			INSERT INTO stored_undrawn (crawl, origin, host, domain)
			SELECT $1, origin, host, domain FROM stored_undrawn WHERE crawl IS NULL AND schedule = $2`, name, due.Name)
		if err != nil {
			return err
		}
		return addPending(ctx, tx, run.Crawl, name,
			"SELECT "+pendingColumns+" FROM stored_scheduled WHERE schedule = (SELECT schedule FROM stored_crawls WHERE name = $1)")
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return name, s.refreshStatistics(ctx, "stored_pending")
}
