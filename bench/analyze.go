package main

import (
	"bytes"
	"context"

	"github.com/robotscensus/robotscensus/pipeline"
)

func init() {
	register(comparison{
		order: 60, name: "analyze", work: "analyze, from stored bodies to measures, by the wall clock", peer: "a bare binary COPY of a row for each rule", unit: "rules",
		prepare: withDatabase(prepareAnalyze),
	})
}

const ruleRows = `SELECT audit_id, unnest(lines) AS line, group_number, kind, probe, effect, unnest(patterns) AS pattern, reason,
	unnest(witnesses) AS witness, witness_agent FROM stored_rules`

func prepareAnalyze(data dataset, db *database) (*contest, error) {
	ctx := context.Background()
	var rows bytes.Buffer
	ours := func() (sample, error) {
		if _, err := db.Import(ctx, []string{data.corpusPath()}, pipeline.ImportOptions{Name: "bench"}); err != nil {
			return sample{}, err
		}
		var analysis pipeline.Analysis
		cost, err := timed(wallTime, func() (err error) {
			analysis, err = db.Analyze(ctx, "bench")
			return err
		})
		if err == nil && rows.Len() == 0 {
			_, err = db.conn.PgConn().CopyTo(ctx, &rows, "COPY ("+ruleRows+") TO STDOUT BINARY")
		}
		if err != nil {
			return sample{}, err
		}
		if _, err := db.Remove(ctx, "bench"); err != nil {
			return sample{}, err
		}
		return sample{cost, int(analysis.Rules)}, db.exec("VACUUM")
	}
	theirs := func() (s sample, err error) {
		if err := db.exec("DROP TABLE IF EXISTS bare; CREATE TABLE bare AS " + ruleRows + " WITH NO DATA; CREATE INDEX ON bare (audit_id)"); err != nil {
			return s, err
		}
		s.cost, err = timed(wallTime, func() error {
			tag, err := db.conn.PgConn().CopyFrom(ctx, bytes.NewReader(rows.Bytes()), "COPY bare FROM STDIN BINARY")
			s.work = int(tag.RowsAffected())
			return err
		})
		return s, err
	}
	if _, err := ours(); err != nil { // for the rows
		return nil, err
	}
	return &contest{ours: ours, theirs: theirs}, nil
}
