package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// refuseSplitSite looks at a table that has several rows for a host, such as one a year, for
// a site that is a.com in one year and www.a.com in another. An origin takes the rows of one
// spelling, so it would be missing from the other year. Spellings that share a year are two hosts.
func refuseSplitSite(ctx context.Context, tx pgx.Tx, id int, file string) error {
	var site string
	var bare, www int
	err := tx.QueryRow(ctx, `
		WITH own AS NOT MATERIALIZED (SELECT * FROM stored_label_rows WHERE set_id = $1),
		cells AS NOT MATERIALIZED (SELECT site, host, line, place, value FROM own, unnest(cells) WITH ORDINALITY AS c (value, place) WHERE value <> ''),
		changing AS (
			SELECT DISTINCT place FROM cells WHERE host IN (SELECT host FROM own GROUP BY host HAVING count(*) > 1)
			GROUP BY host, place HAVING min(value) <> max(value)),
		spellings AS (
			SELECT site, min(line) FILTER (WHERE host = site) AS bare, min(line) FILTER (WHERE host <> site) AS www
			FROM cells WHERE EXISTS (TABLE changing) AND place IN (TABLE changing) AND site IN (SELECT site FROM own GROUP BY site HAVING min(host) <> max(host))
			GROUP BY site, place, fold_case(value))
		SELECT site, min(bare), min(www) FROM spellings GROUP BY site
		HAVING count(bare) > 0 AND count(www) > 0 AND count(bare + www) = 0 ORDER BY 2 LIMIT 1`, id).Scan(&site, &bare, &www)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return fmt.Errorf("%s: line %d lists %s and line %d www.%[3]s, in a table with several rows for a host: give --match site if those are one site's rows, or --match host to keep them apart", file, bare, site, www)
}
