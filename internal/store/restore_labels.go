package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// restoredSet and the name of a crawl are the name by which its restored labels are removed.
const restoredSet = "restored/"

// restoreLabels gives the crawl the labels of its report. One that is already known keeps its spelling.
func (p Published) restoreLabels(ctx context.Context, tx pgx.Tx, name string) error {
	cells := publishedCells
	rows := p.LabelRows
	if rows == nil {
		cells, rows = cellsWithoutRows, p.OldLabels
	}
	if rows == nil {
		return nil
	}
	if err := loadRows(ctx, tx, rows); err != nil {
		return err
	}
	var batch pgx.Batch
	batch.Queue(`
		WITH cells AS (`+cells+`), names AS MATERIALIZED (
			SELECT label, coalesce(stored_known_label(label), label) AS known FROM (SELECT label FROM cells UNION SELECT unnest($2::text[])) published
		), named AS (
			INSERT INTO stored_restored_labels (crawl, label, rows_lost)
			SELECT $1, known, $3 AND label IN (SELECT label FROM cells WHERE number > 1) FROM names
		)
		INSERT INTO stored_restored_cells (crawl, origin, host, label, label_set, number, value, weight, undivided)
		SELECT $1, origin, host, known, '`+restoredSet+`' || label_set, number, value, weight, undivided FROM cells JOIN names USING (label)`,
		name, p.Labels, p.LabelRows == nil)
	batch.Queue("ANALYZE stored_restored_labels, stored_restored_cells")
	return tx.SendBatch(ctx, &batch).Close()
}

// publishedCells reads label_rows.parquet. The cells of the list have come with the fetches.
const publishedCells = `
	SELECT origin, host, label, label_set, row_number AS number, value, weight, number AS undivided
	FROM published_rows, jsonb_populate_record(NULL::label_rows, cells) WHERE label_set IS NOT NULL`

// cellsWithoutRows reads the labels.parquet of a report that has no label_rows.parquet,
// as if each label had been a table of its own. Strata and ranks that are the list's are left out.
const cellsWithoutRows = `
	WITH published AS (
		SELECT origin, host, label, weight, fold_case(value) AS folded, value, count(*) OVER (PARTITION BY label, value) AS uses
		FROM published_rows, jsonb_populate_record(NULL::labels, cells)
	), respelled AS (
		SELECT *, first_value(value) OVER (PARTITION BY label, folded ORDER BY uses DESC, value COLLATE "C") AS commonest FROM published
		WHERE label IN (SELECT label FROM (
			SELECT origin, label, folded FROM published EXCEPT SELECT origin, label, fold_case(value) FROM stored_list_labels WHERE crawl = $1) unlisted)
	)
	SELECT origin, host, label, label AS label_set, row_number() OVER (PARTITION BY origin, label ORDER BY commonest) AS number, commonest AS value, sum(weight) AS weight,
	       CASE WHEN commonest ~ '^[0-9]{1,20}([.,][0-9]{1,20})?$' AND NOT stored_is_ambiguous(commonest) THEN replace(commonest, ',', '.')::double precision END AS undivided
	FROM respelled GROUP BY origin, host, label, commonest`

// ErrUnpaired is wrapped by the error for labels that cannot be used together.
var ErrUnpaired = errors.New("the labels cannot be paired")

// CheckRestoredLabels fails if restored labels would give a wrong figure for a
// selection that uses these labels. It gives a note for each stored table that they stand in for.
func (s *Store) CheckRestoredLabels(ctx context.Context, crawls, labels []string) (notes []string, err error) {
	if len(labels) == 0 {
		return nil, nil
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT crawl, label, rows_lost, coalesce(s.name, ''),
		       ARRAY(SELECT unnest(s.labels) INTERSECT SELECT unnest($2::text[]) EXCEPT SELECT label FROM stored_restored_labels WHERE crawl = r.crawl ORDER BY 1)
		FROM stored_restored_labels r LEFT JOIN stored_label_sets s ON label = ANY (s.labels)
		WHERE crawl = ANY ($1) AND label = ANY ($2) ORDER BY 1, 2, 4`, crawls, labels)
	var crawl, label, set string
	var rowsLost bool
	var others []string // of the set, which are used too and were not restored
	_, err = pgx.ForEachRow(rows, []any{&crawl, &label, &rowsLost, &set, &others}, func() error {
		remedy := fmt.Sprintf("`crawl label remove %s%s` makes it use stored tables alone", restoredSet, crawl)
		switch {
		case rowsLost && len(labels) > 1:
			return fmt.Errorf("%w: crawl %s has several values of %q for one origin, and its report does not say which rows they stood in; %s",
				ErrUnpaired, crawl, label, remedy)
		case len(others) > 0:
			return fmt.Errorf("%w: crawl %s has %q from its report, and %q from your set %q, which has both; %s", ErrUnpaired, crawl, label, others[0], set, remedy)
		case set != "":
			notes = append(notes, fmt.Sprintf("Crawl %s has %q from its report, not from your set %q; %s.", crawl, label, set, remedy))
		}
		return nil
	})
	return notes, err
}
