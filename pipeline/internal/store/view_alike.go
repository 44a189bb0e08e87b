package store

import (
	"bytes"
	"context"

	"github.com/jackc/pgx/v5"
)

// The places of two columns in every view that has a likeness.
const originColumn, hostColumn = 1, 2

// alikeOrigin is an origin of a page, with the first one there that has its likeness.
type alikeOrigin struct{ Origin, Host, First string }

// readAlike reads the rows of the first origin of each likeness, and repeats them for the others.
func (v View) readAlike(ctx context.Context, tx pgx.Tx, crawl Crawl, keys []string, row func([][]byte) error) error {
	lookup := eachKey("SELECT origin, host, " + v.export.likeness + " AS likeness FROM origins o WHERE crawl = $1 AND origin = page.key")
	rows, _ := tx.Query(ctx, "SELECT origin, host, min(origin) OVER (PARTITION BY likeness) FROM ("+lookup+") o ORDER BY origin", crawl.Name, keys)
	waiting, err := pgx.CollectRows(rows, pgx.RowToStructByPos[alikeOrigin])
	if err != nil {
		return err
	}
	firsts := []string{}
	kept := map[string][][][]byte{} // has a key for each origin whose rows will be repeated
	for _, o := range waiting {
		if o.Origin == o.First {
			firsts = append(firsts, o.Origin)
		} else {
			kept[o.First] = nil
		}
	}
	repeatUpTo := func(next []byte) error {
		for ; len(waiting) > 0 && waiting[0].Origin != string(next); waiting = waiting[1:] {
			if err := waiting[0].repeat(kept[waiting[0].First], row); err != nil {
				return err
			}
		}
		return nil
	}
	err = v.read(ctx, tx, crawl, firsts, func(values [][]byte) error {
		if err := repeatUpTo(values[originColumn]); err != nil {
			return err
		}
		if earlier, repeated := kept[waiting[0].Origin]; repeated {
			kept[waiting[0].Origin] = append(earlier, cloneRow(values))
		}
		return row(values)
	})
	if err != nil {
		return err
	}
	return repeatUpTo(nil)
}

// repeat gives the rows of its First as its own, unless it is that one.
func (o alikeOrigin) repeat(rows [][][]byte, row func([][]byte) error) error {
	origin, host := []byte(o.Origin), []byte(o.Host)
	for i := 0; o.Origin != o.First && i < len(rows); i++ {
		rows[i][originColumn], rows[i][hostColumn] = origin, host
		if err := row(rows[i]); err != nil {
			return err
		}
	}
	return nil
}

func cloneRow(values [][]byte) [][]byte {
	clone := make([][]byte, len(values))
	for i, value := range values {
		clone[i] = bytes.Clone(value)
	}
	return clone
}
