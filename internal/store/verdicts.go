package store

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// BodyKey names a stored body, in less room than its hex.
type BodyKey struct {
	SHA256 [32]byte
	Bytes  int32
}

// Answers visits each origin that the crawl has asked. origin holds only during the call, and body only for a file.
func (s *Snapshot) Answers(ctx context.Context, crawl Crawl, visit func(origin []byte, outcome capture.Outcome, body BodyKey)) error {
	const query = "SELECT origin, outcome, sha256, coalesce(bytes, 0) FROM stored_fetches WHERE crawl = $1"
	return s.eachBinaryRow(ctx, query, func(values [][]byte) error {
		var body BodyKey
		body.Bytes = int32(binary.BigEndian.Uint32(values[3]))
		_, err := hex.Decode(body.SHA256[:], values[2])
		visit(values[0], capture.Outcome(values[1]), body)
		return err
	}, crawl.Name)
}

// EachBody visits the body of each key, in order. The bytes hold only during the call.
func (s *Snapshot) EachBody(ctx context.Context, keys []BodyKey, visit func(body []byte) error) error {
	if len(keys) == 0 {
		return nil
	}
	hexes := make([]string, len(keys))
	for i, key := range keys {
		hexes[i] = hex.EncodeToString(key.SHA256[:])
	}
	i := 0
	const query = "SELECT (SELECT body FROM stored_bodies WHERE sha256 = key) FROM unnest($1::text[]) AS key"
	return s.eachBinaryRow(ctx, query, func(values [][]byte) error {
		if values[0] == nil {
			return fmt.Errorf("the database lacks the body %s", hexes[i])
		}
		i++
		return visit(values[0])
	}, textArray(hexes))
}

func (s *Snapshot) eachBinaryRow(ctx context.Context, query string, visit func([][]byte) error, arguments ...string) error {
	return s.read(ctx, func(tx pgx.Tx) error {
		return eachRow(ctx, tx.Conn().PgConn(), query, arguments, allBinary, visit)
	})
}

// VerdictList describes saved verdicts.
type VerdictList struct {
	Name, Crawl, Dialect, Match string
	Agents, Uses                []string
}

// VerdictRow is one URL of a list. Grounds and Lines have an element for each crawler.
type VerdictRow struct {
	URL, Origin string
	Weight      float64
	Grounds     []byte // numbered as in the view verdicts
	Lines       []int32
	UseVerdicts []byte          // for each crawler, one for each use; numbered likewise
	Statements  json.RawMessage // an array of its rows of the view verdict_statements, or nil
}

// SaveVerdicts stores the rows that decide adds, one at a time, in place of the
// crawl's list of that name. On an error nothing changes.
func (s *Store) SaveVerdicts(ctx context.Context, list VerdictList, decide func(add func(VerdictRow) error) error) error {
	conn, release, err := s.ownConnection(ctx) // decide needs those of the pool
	if err != nil {
		return err
	}
	defer release()
	return pgx.BeginTxFunc(ctx, conn, readCommitted, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM stored_verdict_lists WHERE name = $1 AND crawl = $2", list.Name, list.Crawl); err != nil {
			return err
		}
		var id int
		err := tx.QueryRow(ctx, "INSERT INTO stored_verdict_lists (name, crawl, dialect, match, agents, uses) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
			list.Name, list.Crawl, list.Dialect, list.Match, list.Agents, append([]string{}, list.Uses...)).Scan(&id)
		if err != nil {
			return err
		}
		rows := newCopy("stored_verdicts", "list_id, position, weight, url, origin, grounds, lines, use_verdicts, statements")
		var count int64
		err = decide(func(r VerdictRow) error {
			count++
			rows.row().integer(id).bigint(count).double(r.Weight).text(r.URL).textOrNull(r.Origin).bytea(string(r.Grounds)).
				array(pgtype.Int4OID, len(r.Lines), func(i int) { rows.integer(int(r.Lines[i])) })
			if rows.bytea(string(r.UseVerdicts)); r.Statements == nil {
				rows.null()
			} else {
				rows.jsonb(r.Statements)
			}
			return rows.sendIfLarge(ctx, tx)
		})
		if err != nil {
			return err
		}
		if err := rows.send(ctx, tx); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, fmt.Sprintf("UPDATE stored_verdict_lists SET urls = %d WHERE id = %d; ANALYZE (SKIP_LOCKED) stored_verdict_lists, stored_verdicts", count, id))
		return err
	})
}

// RemoveVerdicts deletes the list of that name from one crawl, or from all if that is "". It counts the lists.
func (s *Store) RemoveVerdicts(ctx context.Context, name, crawl string) (int64, error) {
	tag, err := s.pool.Exec(ctx, "DELETE FROM stored_verdict_lists WHERE name = $1 AND $2 IN (crawl, '')", asText(name), asText(crawl))
	return tag.RowsAffected(), err
}
