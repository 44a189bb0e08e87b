package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// dropDamaged removes the damaged pages from the staged answers. It tells of
// those that a redirect or a revisit refers to, since no other page is kept.
func dropDamaged(ctx context.Context, tx pgx.Tx, crawl Crawl, tell func(damage string)) (told int64, err error) {
	var damage string
	rows, _ := tx.Query(ctx, staging(crawl, `
		WITH dropped AS (DELETE FROM {answers} WHERE damage IS NOT NULL RETURNING id, damage, url, digest, record)
		SELECT damage FROM dropped WHERE id IN (
			SELECT d.id FROM dropped d, unnest(ARRAY[d.url, d.digest, d.record]) AS key
			WHERE key IN (SELECT unnest(ARRAY[redirect, original_url, original_record, CASE WHEN revisit THEN digest END])
			              FROM {answers} WHERE revisit OR redirect IS NOT NULL))
		ORDER BY id`))
	tag, err := pgx.ForEachRow(rows, []any{&damage}, func() error {
		tell(damage)
		return nil
	})
	return tag.RowsAffected(), err
}
