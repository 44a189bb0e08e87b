package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// LeadingColumns are crawl, origin and host, with which every Shared view begins.
const LeadingColumns = 3

// Shared reports whether many origins have the same set of rows, but for the leading columns.
func (v View) Shared() bool { return v.export.set != "" }

// AlikeOrigin is an origin with the number of its set of rows.
type AlikeOrigin struct {
	Leading [LeadingColumns][]byte
	Set     int
}

// SharedRows calls page with a few origins at a time, in order. Before that it
// calls row with the rows of each set that no earlier origin has, without the
// leading columns. Sets are numbered from 0 as they first appear, and may be empty.
func (v View) SharedRows(ctx context.Context, row func(set int, values [][]byte), page func([]AlikeOrigin) error) error {
	return v.read(ctx, func(conn *pgconn.PgConn) error {
		declare := "DECLARE alike NO SCROLL CURSOR FOR " + v.export.query
		if _, err := conn.ExecParams(ctx, declare, [][]byte{[]byte(v.crawl)}, nil, nil, nil).Close(); err != nil {
			return err
		}
		for sets := (setNumbers{}); ; {
			known := len(sets)
			origins, firsts, err := sets.nextOrigins(ctx, conn)
			if err != nil || len(origins) == 0 {
				return err
			}
			if err := v.readSets(ctx, conn, firsts, func(i int, values [][]byte) { row(known+i, values) }); err != nil {
				return err
			}
			if err := page(origins); err != nil {
				return err
			}
		}
	})
}

// setNumbers is keyed by the hash of a likeness, which can be as long as a file.
type setNumbers map[[sha256.Size]byte]int

// firstOrigins are those whose sets are new.
type firstOrigins struct {
	origins []string
	audits  []int64 // 0, which no audit has, for none
}

func (sets setNumbers) nextOrigins(ctx context.Context, conn *pgconn.PgConn) (origins []AlikeOrigin, firsts firstOrigins, err error) {
	err = eachRowOf(ctx, conn, "FETCH 1000 FROM alike", nil, []int16{pgx.BinaryFormatCode}, func(values [][]byte) error {
		origin, audit, likeness := values[1], values[3], sha256.Sum256(values[4])
		set, known := sets[likeness]
		if !known {
			set = len(sets)
			sets[likeness] = set
			var id [8]byte
			copy(id[:], audit)
			firsts.origins, firsts.audits = append(firsts.origins, string(origin)), append(firsts.audits, int64(binary.BigEndian.Uint64(id[:])))
		}
		origins = append(origins, AlikeOrigin{[...][]byte{bytes.Clone(values[0]), bytes.Clone(origin), bytes.Clone(values[2])}, set})
		return nil
	})
	return origins, firsts, err
}

// readSets looks up each set in turn. OFFSET 0 keeps the lookups apart, so the plan is the
// same few index scans for a database of any size, and no sort is larger than one set.
func (v View) readSets(ctx context.Context, conn *pgconn.PgConn, firsts firstOrigins, row func(i int, values [][]byte)) error {
	if len(firsts.origins) == 0 {
		return nil
	}
	types := pgtype.NewMap()
	origins, err := types.Encode(pgtype.TextArrayOID, pgx.TextFormatCode, firsts.origins, nil)
	if err != nil {
		return err
	}
	audits, err := types.Encode(pgtype.Int8ArrayOID, pgx.TextFormatCode, firsts.audits, nil)
	if err != nil {
		return err
	}
	query := `SELECT place, found.* FROM unnest($2::text[], $3::bigint[]) WITH ORDINALITY AS first (origin, audit_id, place),
		LATERAL (` + v.export.set + ` OFFSET 0) found WHERE $1::text IS NOT NULL ORDER BY place`
	wire := append([]int16{pgx.BinaryFormatCode}, v.wire[LeadingColumns:]...)
	return eachRowOf(ctx, conn, query, [][]byte{[]byte(v.crawl), origins, audits}, wire, func(values [][]byte) error {
		row(int(binary.BigEndian.Uint64(values[0]))-1, values[1:])
		return nil
	})
}
