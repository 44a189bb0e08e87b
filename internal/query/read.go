package query

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/internal/store"
)

// Tables holds figures with their rows, by name.
type Tables map[string]Table

// Read adds figures to the tables. It takes those whose rows are stored, and
// counts the rest, which it stores if the role may write.
func (t Tables) Read(ctx context.Context, snapshot *store.Snapshot, figures ...Figure) error {
	missing, err := t.load(ctx, snapshot, figures)
	if err != nil {
		return err
	}
	var adding sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for _, batch := range batches(missing) {
		group.Go(func() error {
			counted, err := batch.count(ctx, snapshot)
			if err != nil {
				return fmt.Errorf("counting the figure %s: %w", batch.figures[0].Name, err)
			}
			adding.Lock()
			defer adding.Unlock()
			for i, f := range batch.figures {
				if t[f.Name], err = newTable(f.Figure, counted[i].Rows); err != nil {
					return err
				}
			}
			return snapshot.SaveFigures(ctx, counted)
		})
	}
	return group.Wait()
}

// ReadStored is Read for those of the figures that need no counting.
func (t Tables) ReadStored(ctx context.Context, snapshot *store.Snapshot, figures ...Figure) error {
	_, err := t.load(ctx, snapshot, figures)
	return err
}

// A keyedFigure has the key under which its rows are stored.
type keyedFigure struct {
	*Figure
	key string
}

// load adds the figures whose rows are stored, and returns the others.
func (t Tables) load(ctx context.Context, snapshot *store.Snapshot, figures []Figure) (missing []keyedFigure, _ error) {
	revision, err := snapshot.Revision(ctx)
	if err != nil {
		return nil, err
	}
	var wanted []keyedFigure
	var keys []string
	named := map[string]string{}
	for name, table := range t {
		named[name] = table.SQL()
	}
	for _, f := range figures {
		sql := f.SQL()
		if other, seen := named[f.Name]; seen && other != sql {
			return nil, fmt.Errorf("two figures are named %s", f.Name)
		} else if seen {
			continue
		}
		// The SQL holds the figure's definition and its selection, and the revision stands for the data.
		sum := sha256.Sum256([]byte(revision.Of(f.Source.crawls, len(f.Source.labels) > 0) + sql))
		named[f.Name], keys = sql, append(keys, hex.EncodeToString(sum[:]))
		wanted = append(wanted, keyedFigure{&f, keys[len(keys)-1]})
	}
	stored, err := snapshot.StoredFigures(ctx, keys)
	if err != nil {
		return nil, err
	}
	for _, f := range wanted {
		if rows, found := stored[f.key]; !found {
			missing = append(missing, f)
		} else if t[f.Name], err = newTable(f.Figure, rows); err != nil {
			return nil, err
		}
	}
	return missing, nil
}

// A batch is figures that are counted in one statement, which runs the queries that they share once.
type batch struct {
	figures []keyedFigure
	queries []CTE
}

func batches(figures []keyedFigure) (all []*batch) {
	for _, f := range figures {
		at := slices.IndexFunc(all, func(b *batch) bool { return b.suits(f.Source) })
		if at < 0 {
			at, all = len(all), append(all, &batch{})
		}
		all[at].figures = append(all[at].figures, f)
		for _, q := range f.Source.queries() {
			if !slices.Contains(all[at].queries, q) {
				all[at].queries = append(all[at].queries, q)
			}
		}
	}
	return all
}

// suits reports whether the batch does the source's costly part already, and uses none of its names for another query.
// That part is selecting the origins or, where that is cheap, merging them.
func (b *batch) suits(s Source) bool {
	for _, q := range s.queries() {
		if slices.ContainsFunc(b.queries, func(other CTE) bool { return other.Name == q.Name && other != q }) {
			return false
		}
	}
	return slices.Contains(b.queries, s.origins[0]) && s.origins[0].hint != inlined || slices.Contains(b.queries, s.counted())
}

func (b *batch) count(ctx context.Context, snapshot *store.Snapshot) ([]store.StoredFigure, error) {
	var selects []string
	for _, f := range b.figures {
		selects = append(selects, "(SELECT coalesce(json_agg(figure_row), '[]') FROM ("+withClause(f.With)+f.selectClause()+") figure_row)")
	}
	statement, err := b.figures[0].Source.overCopies(ctx, snapshot, withClause(b.queries)+"SELECT "+strings.Join(selects, ",\n"))
	if err != nil {
		return nil, err
	}
	documents, err := snapshot.JSON(ctx, statement)
	counted := make([]store.StoredFigure, len(documents))
	for i, rows := range documents {
		counted[i] = store.StoredFigure{Key: b.figures[i].key, Crawls: b.figures[i].Source.crawls, Rows: rows}
	}
	return counted, err
}
