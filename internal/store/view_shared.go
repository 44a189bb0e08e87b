package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5/pgconn"
)

// LeadingColumns are crawl, origin and host, with which every Shared view begins.
const LeadingColumns = 3

// Shared reports whether many origins have the same set of rows, but for the leading columns.
func (v View) Shared() bool { return v.export.set != "" || v.export.expand != nil }

// AlikeOrigin is an origin with the number of its set of rows.
type AlikeOrigin struct {
	Leading [LeadingColumns][]byte
	Set     int
}

// SharedRows calls page with a few origins at a time, in order. Before that it
// calls row with the rows of each set that no earlier origin has, without the
// leading columns. Sets are numbered from 0 as they first appear, and may be empty.
func (v View) SharedRows(ctx context.Context, row func(set int, values [][]byte), page func([]AlikeOrigin) error) error {
	agents, err := v.snapshot.KnownAgents(ctx, v.crawl)
	if err != nil {
		return err
	}
	return v.read(ctx, func(conn *pgconn.PgConn) error {
		declare := "DECLARE alike NO SCROLL CURSOR FOR " + v.export.query
		if _, err := conn.ExecParams(ctx, declare, [][]byte{[]byte(v.crawl)}, nil, nil, nil).Close(); err != nil {
			return err
		}
		for sets := (setNumbers{}); ; {
			unread := unreadSets{set: len(sets)}
			origins, err := sets.nextOrigins(ctx, conn, func(set int, origin, audit, dedupKey []byte) error {
				if v.export.expand != nil {
					return v.export.expand(dedupKey, agents, func(values ...[]byte) { row(set, values) })
				}
				unread.add(origin, audit)
				return nil
			})
			if err != nil || len(origins) == 0 {
				return err
			}
			if err := v.readSets(ctx, conn, unread, row); err != nil {
				return err
			}
			if err := page(origins); err != nil {
				return err
			}
		}
	})
}

// setNumbers is keyed by half the SHA-256 of a deduplication key, which can be as long as a file.
type setNumbers map[[sha256.Size / 2]byte]int

// nextOrigins reads a page, and calls first with each origin whose key is new.
func (sets setNumbers) nextOrigins(ctx context.Context, conn *pgconn.PgConn, first func(set int, origin, audit, dedupKey []byte) error) (origins []AlikeOrigin, err error) {
	err = eachRow(ctx, conn, "FETCH 1000 FROM alike", nil, allBinary, func(values [][]byte) error {
		origin, audit, dedupKey := values[1], values[3], values[4]
		whole := sha256.Sum256(dedupKey)
		hash := [sha256.Size / 2]byte(whole[:])
		set, known := sets[hash]
		if !known {
			set = len(sets)
			sets[hash] = set
			if err := first(set, origin, audit, dedupKey); err != nil {
				return err
			}
		}
		origins = append(origins, AlikeOrigin{[...][]byte{bytes.Clone(values[0]), bytes.Clone(origin), bytes.Clone(values[2])}, set})
		return nil
	})
	return origins, err
}

// unreadSets are new sets, each with the first origin that has it.
type unreadSets struct {
	set     int // of the first; the others' follow
	origins []string
	audits  []string // their ids; 0, which no audit has, for none
}

func (f *unreadSets) add(origin, audit []byte) {
	var id [8]byte
	copy(id[:], audit)
	f.origins, f.audits = append(f.origins, string(origin)), append(f.audits, strconv.FormatUint(binary.BigEndian.Uint64(id[:]), 10))
}

// readSets looks up each set in turn. OFFSET 0 keeps the lookups apart, so the plan is the
// same few index scans for a database of any size, and no sort is larger than one set.
func (v View) readSets(ctx context.Context, conn *pgconn.PgConn, unread unreadSets, row func(set int, values [][]byte)) error {
	if len(unread.origins) == 0 {
		return nil
	}
	query := `SELECT place, found.* FROM unnest($2::text[], $3::bigint[]) WITH ORDINALITY AS first (origin, audit_id, place),
		LATERAL (` + v.export.set + ` OFFSET 0) found WHERE $1::text IS NOT NULL ORDER BY place`
	wire := slices.Concat(allBinary, v.wire[LeadingColumns:])
	return eachRow(ctx, conn, query, []string{v.crawl, textArray(unread.origins), textArray(unread.audits)}, wire, func(values [][]byte) error {
		if v.export.complete != nil {
			v.export.complete(values[1:])
		}
		row(unread.set+int(binary.BigEndian.Uint64(values[0]))-1, values[1:])
		return nil
	})
}
