package figures

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Comparison is two analyzed crawls, and which of their origins count.
// An origin has the labels that it has in the new crawl, unless it is only in the old.
type Comparison struct {
	store.Comparison
	Selection
	Unproved  bool // the edits' proofs are not stored, so the figures of files and paths are left out
	OwnAgents bool // both crawls have crawlers of their own
}

// Changes is the figures of a comparison.
type Changes struct {
	Comparison
	Pairs Queried[PairCount]

	Moves    Queried[StanceMove]
	Crawlers []CrawlerChange // every known crawler: those asked for, then the most changed
	Listed   []CrawlerChange // those asked for, or else the first few
	// ValueMoves and Values are for the listed crawlers, if origins are grouped by a label.
	ValueMoves Queried[StanceMove]
	Values     []CrawlerChange
	Blocks     Queried[BlockChange] // of the listed crawlers

	Files     Queried[EditedFiles]
	Edits     Queried[SharedEdit]
	EditRules Queried[EditRule]
	Paths     Queried[PathCount]

	Findings Queried[FindingChange]
}

// PairCount is how many pairs had one state and one outcome on each side.
type PairCount struct {
	State                  string
	OldOutcome, NewOutcome string // empty on a side that has no origin
	Pairs                  int64
	Edited                 int64 // those whose bodies differ
}

// Changes counts what changed. It hands lists each full list of the comparison, by the name
// of its SQL function. Findings counts the rows of finding_changes that lists reads.
func (c Comparison) Changes(ctx context.Context, snapshot *store.Snapshot, asked, known []engine.Agent, lists func(function string, rows *store.Query) error) (*Changes, error) {
	f := &Changes{Comparison: c}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(queriesAtOnce)
	group.Go(func() error { return f.gatherStances(ctx, snapshot, asked, known) })
	if !c.Unproved {
		group.Go(func() error { return f.gatherEdits(ctx, snapshot) })
	}
	group.Go(func() error {
		return f.Pairs.run(ctx, snapshot, `SELECT state, coalesce(old_outcome, '') AS old_outcome, coalesce(new_outcome, '') AS new_outcome,
  count(*) AS pairs, count(*) FILTER (WHERE old_sha256 <> new_sha256) AS edited
FROM `+c.rowsOf("pairs")+`
GROUP BY 1, 2, 3 ORDER BY 4 DESC, state COLLATE "C", 2, 3`)
	})
	for _, list := range changeLists {
		if c.Unproved && (list.function == "path_changes" || list.function == "file_changes") {
			continue
		}
		if list.function == "path_changes" && len(c.Where) == 0 {
			list.order = "" // its millions of rows come by origin already
		}
		group.Go(func() error {
			return snapshot.Stream(ctx, "SELECT * FROM "+c.rowsOf(list.function)+" "+list.order, func(rows *store.Query) error {
				if list.function == "finding_changes" {
					f.countFindings(rows)
				}
				return lists(list.function, rows)
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if len(f.Pairs.Rows) == 0 && len(c.Where) > 0 {
		return nil, errNoneSelected
	}
	return f, nil
}

var changeLists = []struct{ function, order string }{
	{"path_changes", `ORDER BY origin COLLATE "C", token COLLATE "C", change, line`},
	{"finding_changes", `ORDER BY code COLLATE "C", origin COLLATE "C"`},
	{"stance_changes", `ORDER BY agent COLLATE "C", origin COLLATE "C"`},
	{"changes", `ORDER BY agent COLLATE "C", origin COLLATE "C"`},
	{"pairs", `ORDER BY origin COLLATE "C", state COLLATE "C", old_origin COLLATE "C"`},
	{"file_changes", `ORDER BY origin COLLATE "C"`},
}

// call is one of the SQL functions with this comparison's arguments.
func (c Comparison) call(function string) string {
	if c.PairBy == "origin" {
		return fmt.Sprintf("%s(%s)", function, literals([]string{c.Old, c.New}))
	}
	return fmt.Sprintf("%s(%s)", function, literals([]string{c.Old, c.New, c.PairBy}))
}

// rowsOf is a FROM item with the rows of a function for the selected origins.
func (c Comparison) rowsOf(function string) string {
	if len(c.Where) == 0 {
		return c.call(function)
	}
	where := Selection{Where: c.Where}
	if function == "pairs" {
		selected := fmt.Sprintf("SELECT origin, false AS gone FROM (%s) n\nUNION ALL SELECT origin, true FROM (%s) o", where.SQL(c.New), where.SQL(c.Old))
		return hashJoin("c.*", c.call(function), selected, "s.origin = c.origin AND s.gone = (c.new_origin IS NULL)")
	}
	return hashJoin("c.*", c.call(function), where.SQL(c.New), "s.origin = c.origin")
}

// FindingChange is how many compared origins gained or lost one finding.
type FindingChange struct {
	Code       string
	Came, Went int64
}

// countFindings counts the rows of finding_changes, ordered by code, as they pass. That spares running it again.
func (f *Changes) countFindings(rows *store.Query) {
	f.Findings.SQL = "SELECT code, count(*) FILTER (WHERE change = 'came') AS came, count(*) FILTER (WHERE change = 'went') AS went\nFROM " +
		f.rowsOf("finding_changes") + "\nGROUP BY 1 ORDER BY 1"
	rows.Observe = func(values [][]byte) {
		code, change := values[2], values[3]
		if n := len(f.Findings.Rows); n == 0 || f.Findings.Rows[n-1].Code != string(code) {
			f.Findings.Rows = append(f.Findings.Rows, FindingChange{Code: string(code)})
		}
		if last := &f.Findings.Rows[len(f.Findings.Rows)-1]; string(change) == "came" {
			last.Came++
		} else {
			last.Went++
		}
	}
}
