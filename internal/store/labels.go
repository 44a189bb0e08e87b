package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// LabelSet is a stored table of labels.
type LabelSet struct {
	Name, File, Match string
	Labels            []string
	Rows              int64
	AddedAt           time.Time
}

// LabelRow is a row of such a table. Its cells are in the order of the labels, and may end early.
type LabelRow struct {
	File  string
	Line  int
	Hosts []string
	Cells []LabelCell
}

// LabelCell is a value, which is empty where the row has none.
type LabelCell struct {
	Value    string
	Weight   float64
	IsWeight bool
}

// LabelSets lists the sets by name.
func (s *Store) LabelSets(ctx context.Context) ([]LabelSet, error) {
	rows, _ := s.pool.Query(ctx, "SELECT name, file, match, labels, rows, added_at FROM stored_label_sets ORDER BY name")
	return pgx.CollectRows(rows, pgx.RowToStructByPos[LabelSet])
}

// LabelTable says where a set comes from.
type LabelTable struct {
	Name  string
	Named bool   // the user chose the name, and so to replace any set that has it
	File  string // as the user wrote it
	Path  string // absolute and without links; empty for a pipe
	Match string // empty if the user chose none
}

// LabelColumns is what is known of a table's columns once it has been read.
type LabelColumns struct {
	Labels    []string // in lower case, in the order of each row's cells; a column without values is none
	LateMarks []LateMark
}

// LateMark is a decimal mark that a column showed only after some rows that need it.
type LateMark struct {
	Label             int // an index into Labels
	FirstRow, LastRow int // counted from 1
	Mark              string
}

// AddLabels stores the rows that read adds and the labels that it returns, or else
// changes nothing. It replaces the set that the user named, or else one from the same path.
func (s *Store) AddLabels(ctx context.Context, t LabelTable, read func(add func(LabelRow) error) (LabelColumns, error)) (set LabelSet, replaced bool, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lockLabels); err != nil {
			return err
		}
		name, err := t.setName(ctx, tx)
		if err != nil {
			return err
		}
		gone, err := deleteLabels(ctx, tx, name)
		if err != nil {
			return err
		}
		replaced = gone != nil
		var id, count int
		err = tx.QueryRow(ctx, "INSERT INTO stored_label_sets (name, file, path, match, labels, rows) VALUES ($1, $2, nullif($3, ''), $4, '{}', 0) RETURNING id",
			name, asText(t.File), asText(t.Path), cmp.Or(t.Match, "host")).Scan(&id)
		if err != nil {
			return err
		}
		rows := newCopy("stored_label_rows", "set_id, number, line, file, host, cells, weights")
		columns, err := read(func(row LabelRow) error {
			if count++; row.File == t.File {
				row.File = ""
			}
			for _, host := range row.Hosts {
				rows.row().integer(id).integer(count).integer(row.Line).textOrNull(row.File).text(host).labelCells(row.Cells)
			}
			return rows.sendIfLarge(ctx, tx)
		})
		if err != nil {
			return err
		}
		if err := rows.send(ctx, tx); err != nil {
			return err
		}
		for _, late := range columns.LateMarks {
			if _, err := tx.Exec(ctx, "CALL stored_settle_weights($1, $2, $3, $4, $5)", id, late.Label+1, late.FirstRow, late.LastRow, late.Mark); err != nil {
				return err
			}
		}
		labels := make([]string, len(columns.Labels))
		for i, label := range columns.Labels {
			labels[i] = asText(label)
		}
		// A label that is already known keeps its spelling.
		updated, _ := tx.Query(ctx, `
			UPDATE stored_label_sets SET rows = $2, labels = ARRAY(
				SELECT coalesce(stored_known_label(label), label) FROM unnest($3::text[]) WITH ORDINALITY AS l (label, place) ORDER BY place)
			WHERE id = $1 RETURNING name, file, match, labels, rows, added_at`, id, count, labels)
		if set, err = pgx.CollectExactlyOneRow(updated, pgx.RowToStructByPos[LabelSet]); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "ANALYZE stored_label_sets, stored_label_rows; CALL stored_find_non_weights()"); err != nil {
			return err
		}
		if err := refuseOverlap(ctx, tx, id); err != nil {
			return err
		}
		if t.Match == "" {
			if err := refuseSplitSite(ctx, tx, id, t.File); err != nil {
				return err
			}
		}
		return respellLabels(ctx, tx, slices.Concat(gone, set.Labels))
	})
	return set, replaced, err
}

// lockLabels makes other writers of labels wait for the transaction.
const lockLabels = "LOCK stored_label_sets IN SHARE ROW EXCLUSIVE MODE"

// setName gives the name that the user chose, or that of the set from the same path, or else a free one.
func (t LabelTable) setName(ctx context.Context, tx pgx.Tx) (string, error) {
	if t.Named {
		return t.Name, nil
	}
	var same []string
	var free string
	err := tx.QueryRow(ctx, `
		SELECT ARRAY(SELECT name FROM stored_label_sets WHERE path = $2 ORDER BY name), candidate
		FROM generate_series(1, 1 + (SELECT count(*) FROM stored_label_sets)) AS n, concat($1::text, '-' || nullif(n, 1)) AS candidate
		WHERE fold_case(candidate) NOT IN (SELECT fold_case(name) FROM stored_label_sets) ORDER BY n LIMIT 1`, t.Name, asText(t.Path)).Scan(&same, &free)
	switch {
	case err != nil || len(same) == 0:
		return free, err
	case len(same) > 1:
		return "", fmt.Errorf("the sets %q and %q both come from %s: say which to replace with --name", same[0], same[1], t.File)
	}
	return same[0], nil
}

// respellLabels finds the commonest spellings again for labels whose rows have changed.
func respellLabels(ctx context.Context, tx pgx.Tx, labels []string) error {
	for _, label := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		if _, err := tx.Exec(ctx, "CALL stored_respell_label($1)", label); err != nil {
			return err
		}
	}
	return nil
}

func (c *copyRows) labelCells(cells []LabelCell) {
	c.array(pgtype.TextOID, len(cells), func(i int) { c.text(cells[i].Value) })
	c.array(pgtype.Float8OID, len(cells), func(i int) {
		if cells[i].IsWeight {
			c.double(cells[i].Weight)
		} else {
			c.null()
		}
	})
}

// refuseOverlap keeps two editions of one table from adding up.
func refuseOverlap(ctx context.Context, tx pgx.Tx, id int) error {
	var other, file, label, host string
	err := tx.QueryRow(ctx, `
		SELECT other.name, other.file, label, r.host
		FROM stored_label_sets s CROSS JOIN unnest(s.labels) AS label
		JOIN stored_label_sets other ON other.id <> s.id AND label = ANY (other.labels)
		JOIN stored_label_rows r ON r.set_id = s.id
		WHERE s.id = $1 AND EXISTS (SELECT FROM stored_label_rows o WHERE o.set_id = other.id AND o.site = r.site)
		ORDER BY other.name, r.number, label LIMIT 1`, id).Scan(&other, &file, &label, &host)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("the set %q already gives %s the label %q, from %s: to keep both, rename the column; to replace that set, give --name %[1]q", other, host, label, file)
}

// RemoveLabels deletes a set, or the labels that a crawl has from its report, and reports whether there was one.
func (s *Store) RemoveLabels(ctx context.Context, name string) (found bool, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lockLabels); err != nil {
			return err
		}
		gone, err := deleteLabels(ctx, tx, name)
		if err != nil {
			return err
		}
		restored, err := tx.Exec(ctx, "DELETE FROM stored_restored_labels WHERE $1 || crawl = $2", restoredSet, asText(name))
		if found = gone != nil || restored.RowsAffected() > 0; err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, deleteStaleCopies); err != nil {
			return err
		}
		return respellLabels(ctx, tx, gone)
	})
	return found, err
}

// deleteLabels gives the labels of the set that it deleted, or nil if there was none.
func deleteLabels(ctx context.Context, tx pgx.Tx, name string) (labels []string, err error) {
	err = tx.QueryRow(ctx, `
		WITH gone AS (DELETE FROM stored_label_sets WHERE lower(name) = lower($1 COLLATE "C") RETURNING id, labels),
		     rows_gone AS (DELETE FROM stored_label_rows WHERE set_id IN (SELECT id FROM gone))
		SELECT array_agg(label) FROM gone, unnest(labels) AS label`, asText(name)).Scan(&labels)
	return labels, err
}

// RepeatedHosts counts the hosts that a set has in several rows, and gives the first with its lines.
func (s *Store) RepeatedHosts(ctx context.Context, set string) (hosts int64, first string, lines []int, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT count(*) OVER (), host, (array_agg(line ORDER BY number))[:2]
		FROM stored_label_rows r JOIN stored_label_sets s ON s.id = r.set_id WHERE s.name = $1
		GROUP BY host HAVING count(*) > 1 ORDER BY min(number) LIMIT 1`, set).Scan(&hosts, &first, &lines)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	return hosts, first, lines, err
}

// LabelCoverage says how a set and a crawl meet.
type LabelCoverage struct {
	Crawl                                          string
	Origins, Unlabelled, Subdomains, UnmatchedRows int64
}

// LabelCoverage matches a set to a crawl.
func (s *Store) LabelCoverage(ctx context.Context, set LabelSet, crawl string) (LabelCoverage, error) {
	rows, _ := s.pool.Query(ctx, `
		WITH chosen AS (SELECT id FROM stored_label_sets WHERE name = $2),
		matched AS (SELECT origin, number FROM stored_label_matches WHERE crawl = $1 AND asked AND label = $3 AND set_id = (SELECT id FROM chosen)),
		unlabelled AS (SELECT domain FROM stored_fetches f WHERE crawl = $1 AND NOT EXISTS (SELECT FROM matched m WHERE m.origin = f.origin))
		SELECT $1, (SELECT count(*) FROM stored_fetches WHERE crawl = $1), (SELECT count(*) FROM unlabelled),
		       (SELECT count(*) FROM unlabelled WHERE domain IN (SELECT site FROM stored_label_rows WHERE set_id = (SELECT id FROM chosen))),
		       $4 - (SELECT count(DISTINCT number) FROM matched)`, crawl, set.Name, set.Labels[0], set.Rows)
	return pgx.CollectExactlyOneRow(rows, pgx.RowToStructByPos[LabelCoverage])
}
