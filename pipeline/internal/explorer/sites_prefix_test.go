package explorer_test

import (
	"reflect"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// Only large crawls are read by their first origins, so this asks the lists themselves.
func TestAPrefixOfTheCrawlGivesTheSamePage(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, pipeline.ServeOptions{}), t.Context()
	f.addTwoCrawls()
	database, err := store.Open(ctx, f.database)
	f.check(err)
	defer database.Close()
	snapshot, err := database.Snapshot(ctx)
	f.check(err)
	defer snapshot.Close()
	crawl, err := snapshot.Crawl(ctx, hostileCrawl)
	f.check(err)
	where := []figures.Filter{{Label: "visits", Values: []string{"1", "2", "3"}}}
	scope, err := figures.NewScope(ctx, snapshot, crawl, figures.Selection{By: hostileLabel, Where: where}, nil)
	f.check(err)
	tables, err := figures.Read(ctx, snapshot, scope.All())
	f.check(err)

	lists := []figures.Sites{{Where: where}, {Stance: "blocked"}, {Finding: "noindex"}, {Stance: "known", Order: "bytes"}}
	for _, table := range tables {
		for _, column := range table.Columns {
			if len(table.Rows) > 0 && column.Kind == figures.Origins && column.Heading != "" && table.Rows[0].N(column.Name) > 2 {
				count := figures.Counted{Figure: table.Figure, Column: column}
				for _, key := range table.Keys() {
					count.Keys = append(count.Keys, table.Rows[0].Text(key.Name))
				}
				lists = append(lists, figures.Sites{Behind: &count})
			}
		}
	}
	for _, sites := range lists {
		sites.Crawl, sites.Agent = crawl, scope.Asked[0]
		want, err := sites.Rows(ctx, snapshot, 1, 2)
		f.check(err)
		got, err := sites.Rows(ctx, snapshot, 1, 2, 8, 40, 1000)
		f.check(err)
		if len(want) != 2 || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v from\n%s", got, want, sites.SQL())
		}
	}
	if len(lists) < 50 {
		t.Errorf("only %d lists were compared", len(lists))
	}
}
