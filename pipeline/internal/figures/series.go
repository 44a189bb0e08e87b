package figures

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// This file holds what the figures of several crawls share.

// SeriesTokens are the crawlers that readers ask about first, and Googlebot to set them beside.
var SeriesTokens = []string{"gptbot", "claudebot", "ccbot", "google-extended", "googlebot"}

// queriesAtOnce is how many large queries run side by side.
const queriesAtOnce = 2

// EmptyError says that a selection leaves nothing to count.
type EmptyError string

func (e EmptyError) Error() string { return string(e) }

const errNoneSelected = EmptyError("no origin of these crawls meets --where: `report sql 'SELECT DISTINCT label, value FROM labels'` lists the values")

// Queried is the rows of a figure, and the SQL that gave them.
type Queried[Row any] struct {
	Rows []Row
	SQL  string
}

func (q *Queried[Row]) run(ctx context.Context, snapshot *store.Snapshot, sql string) (err error) {
	q.SQL = sql
	q.Rows, err = store.Collect[Row](ctx, snapshot, sql)
	return err
}

// Weighed is some origins, and what they weigh together.
type Weighed struct {
	Origins int64
	Weight  float64
}

func (w *Weighed) add(more Weighed) {
	w.Origins, w.Weight = w.Origins+more.Origins, w.Weight+more.Weight
}

// ShareOfWeighed gives a part as a share of its whole, by weight if the selection has one.
func (s Selection) ShareOfWeighed(part, whole Weighed) reports.WeightedShare {
	return reports.WeightedShare{Share: reports.Share{N: part.Origins, Total: whole.Origins}, Weighted: s.Weighted(), Weight: part.Weight, TotalWeight: whole.Weight}
}

// SeriesCrawl is a crawl that is set beside others.
type SeriesCrawl struct {
	store.Crawl
	Carried int64 // its answers that a split import took over from an earlier period
}

// SeriesCrawls counts the carried answers of crawls.
func SeriesCrawls(ctx context.Context, snapshot *store.Snapshot, crawls []store.Crawl) ([]SeriesCrawl, error) {
	series := make([]SeriesCrawl, len(crawls))
	for i, crawl := range crawls {
		if series[i].Crawl = crawl; crawl.Source != "import" {
			continue
		}
		var err error
		if series[i].Carried, err = snapshot.Carried(ctx, crawl); err != nil {
			return nil, err
		}
	}
	return series, nil
}

// hashJoin is a FROM item that joins an item c and a query s, both with a column origin. The planner
// cannot estimate labels or pairs, and would join a million rows in a nested loop if an inner join let it.
func hashJoin(columns, c, s, on string) string {
	return fmt.Sprintf("(\n  SELECT %s FROM %s c FULL JOIN (\n    %s\n  ) s ON %s WHERE num_nulls(c.origin, s.origin) = 0) selected",
		columns, c, strings.ReplaceAll(s, "\n", "\n    "), on)
}

// TokensOf lists the tokens of crawlers.
func TokensOf(agents []engine.Agent) (tokens []string) {
	for _, agent := range agents {
		tokens = append(tokens, agent.Token)
	}
	return tokens
}

// ByPlace orders two tokens as a list does. Those that it lacks come last.
func ByPlace(list []string, a, b string) int {
	return cmp.Compare(uint(slices.Index(list, a)), uint(slices.Index(list, b)))
}
