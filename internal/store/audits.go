package store

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// WorkSize tells how large an item of work for the engine is.
type WorkSize struct {
	Bytes int   // of its bodies
	Total int64 // how many items there are in all
}

// Size gives it for any item that holds it.
func (w WorkSize) Size() WorkSize { return w }

// Unanalyzed is a body that lacks an audit of this version.
type Unanalyzed struct {
	SHA256 string
	WorkSize
}

// Unanalyzed yields each body of the crawl's files that is yet to be analyzed:
// of those with the keys in only, or of all if that is nil. Large ones come first,
// so that none is left to run alone at the end. The rest come in the order in which a report will read their audits.
func (s *Store) Unanalyzed(ctx context.Context, crawl Crawl, only []string) iter.Seq2[Unanalyzed, error] {
	return stream[Unanalyzed](ctx, s, `
		SELECT sha256, bytes, count(*) OVER ()
		FROM (SELECT sha256, bytes, min(origin) AS origin FROM stored_fetches
		      WHERE crawl = $1 AND outcome = 'file' AND ($3::text[] IS NULL OR sha256 = ANY ($3)) GROUP BY 1, 2) f
		WHERE NOT EXISTS (SELECT FROM stored_audits a WHERE a.sha256 = f.sha256 AND a.version = $2)
		ORDER BY bytes >> 16 DESC, origin`,
		crawl.Name, engine.Version, only)
}

// Audit is the analysis of one body.
type Audit struct {
	SHA256 string
	*engine.Analysis
	HasTerms bool // it states a use
}

var copyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// SaveAudits stores audits, except those that another process stored first and
// those whose body has been removed. It returns the ones that it stored.
func (s *Store) SaveAudits(ctx context.Context, audits []Audit) (saved []Audit, err error) {
	err = s.write(ctx, func(tx pgx.Tx) error {
		// An audit that a crash loses is simply made again, so it need not wait for the disk.
		if _, err := tx.Exec(ctx, "SET LOCAL synchronous_commit = off; "+shareBodies); err != nil {
			return err
		}
		ids, err := insertAudits(ctx, tx, audits)
		if err != nil {
			return err
		}
		saved = slices.DeleteFunc(slices.Clone(audits), func(a Audit) bool { return ids[a.SHA256] == 0 })
		buffer := copyBuffers.Get().(*[]byte)
		defer copyBuffers.Put(buffer)
		for _, table := range auditTables {
			rows := newCopy(table.name, "audit_id, "+table.columns)
			rows.data = *buffer
			for _, audit := range saved {
				table.add(rows, ids[audit.SHA256], audit.Analysis)
			}
			if err := rows.send(ctx, tx); err != nil {
				return err
			}
			*buffer = rows.data
		}
		return nil
	})
	return saved, err
}

// auditRow is a row of stored_audits, as jsonb_populate_recordset reads it.
type auditRow struct {
	SHA256              string                         `json:"sha256"`
	Groups              int                            `json:"groups"`
	Rules               int                            `json:"rules"`
	WildcardClass       *engine.Class                  `json:"wildcard_class,omitempty"`
	WildcardHomeAllowed *bool                          `json:"wildcard_home_allowed,omitempty"`
	Template            string                         `json:"template"`
	Generators          []string                       `json:"generators"`
	Measures            map[string]int                 `json:"measures"`
	Stances             json.RawMessage                `json:"stances"`
	Findings            map[string]engine.FindingClass `json:"findings"`
	Signals             []string                       `json:"signals"`
	LibraryCauses       []string                       `json:"library_causes,omitempty"`
	HasTerms            bool                           `json:"has_terms"`
}

func newAuditRow(a Audit) auditRow {
	row := auditRow{
		SHA256: a.SHA256, Groups: len(a.Groups), Rules: len(a.Rules), Template: a.Template, HasTerms: a.HasTerms,
		Generators: append([]string{}, a.Generators...), Measures: make(map[string]int, len(a.Counts)),
		Stances: tokenStances(a.Analysis), Findings: map[string]engine.FindingClass{}, Signals: usage.Signals(a.Analysis),
	}
	if i := slices.IndexFunc(a.Access, isWildcard); i >= 0 {
		row.WildcardClass, row.WildcardHomeAllowed = &a.Access[i].Class, &a.Access[i].HomeAllowed
	}
	for _, count := range a.Counts {
		row.Measures[count.Measure] = count.N
	}
	for _, finding := range a.Findings {
		if class, seen := row.Findings[finding.Code]; !seen || class == engine.FindingInformation {
			row.Findings[finding.Code] = finding.Class
		}
	}
	for code := range row.Findings {
		row.Measures["finding:"+code] = 1
	}
	for _, d := range a.LibraryDisagreements {
		if !d.OddPath {
			row.LibraryCauses = append(row.LibraryCauses, fmt.Sprintf("%s:%s:%s", d.Dialect, d.Direction, d.Cause))
		}
	}
	for _, limit := range limitsMet(a.Analysis) {
		row.Measures[limit] = 1
	}
	return row
}

// tokenStances is the stances column of the view origins.
func tokenStances(a *engine.Analysis) json.RawMessage {
	if a.StrayText {
		return json.RawMessage(`"` + engine.StanceUnknown + `"`)
	}
	byToken := make(map[string]engine.Stance, len(a.Access))
	for i, access := range a.Access {
		byToken[access.Token] = a.Stances[i]
	}
	object, _ := json.Marshal(byToken) // strings always encode
	return object
}

func isWildcard(access engine.Access) bool { return access.Token == "*" }

// insertAudits returns the ids of the audits that are new, by body.
func insertAudits(ctx context.Context, tx pgx.Tx, audits []Audit) (map[string]int64, error) {
	auditRows := make([]auditRow, len(audits))
	for i, audit := range audits {
		auditRows[i] = newAuditRow(audit)
	}
	document, err := json.Marshal(auditRows)
	if err != nil {
		return nil, err
	}
	// All writers insert in one order, so that they cannot deadlock.
	rows, _ := tx.Query(ctx, `
		INSERT INTO stored_audits (version, sha256, groups, rules, wildcard_class, wildcard_home_allowed, template, generators, measures, stances, findings, signals, library_causes, has_terms)
		SELECT $1, sha256, groups, rules, wildcard_class, wildcard_home_allowed, template, generators, measures, stances, findings, signals, library_causes, has_terms
		FROM jsonb_populate_recordset(NULL::stored_audits, $2) a
		WHERE EXISTS (SELECT FROM stored_bodies b WHERE b.sha256 = a.sha256 OFFSET 0)
		ORDER BY sha256
		ON CONFLICT DO NOTHING RETURNING sha256, id`, engine.Version, document)
	ids := make(map[string]int64, len(audits))
	var key string
	var id int64
	_, err = pgx.ForEachRow(rows, []any{&key, &id}, func() error {
		ids[key] = id
		return nil
	})
	return ids, err
}

// NoteAudits tells the planner about newly saved audits. A small sample will
// do: their columns hold few values, and the schema states the rows to an audit.
func (s *Store) NoteAudits(ctx context.Context) error {
	tables := []string{"stored_audits"}
	for _, table := range auditTables {
		tables = append(tables, table.name)
	}
	_, err := s.pool.Exec(ctx, "SET LOCAL default_statistics_target = 10; ANALYZE (SKIP_LOCKED) "+strings.Join(tables, ", "))
	return err
}
