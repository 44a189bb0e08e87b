package figures

import (
	"strconv"
	"strings"
	"time"
)

// These give figures as the rows of a CSV file, under their header.

func (w Weighed) after(cells ...string) []string {
	return append(cells, strconv.FormatInt(w.Origins, 10), strconv.FormatFloat(w.Weight, 'f', -1, 64))
}

// MoveRecords has the moves of all origins, and then those of each value.
func (f *Changes) MoveRecords() [][]string {
	records := [][]string{strings.Fields("label value agent old_stance new_stance old_via new_via origins weight")}
	for i, moves := range [][]StanceMove{f.Moves.Rows, f.ValueMoves.Rows} {
		for _, m := range moves {
			records = append(records, m.after([]string{"", f.By}[i], m.Value, m.Agent, string(m.OldStance), string(m.NewStance), string(m.OldVia), string(m.NewVia)))
		}
	}
	return records
}

func (t *Trend) date(crawl string) string {
	return t.Crawls[t.place[crawl]].StartedAt.UTC().Format(time.DateOnly)
}

// StanceRecords has the stances of all origins, and then those of each value.
func (t *Trend) StanceRecords() [][]string {
	records := [][]string{strings.Fields("crawl date label value agent stance via origins weight")}
	for i, stances := range [][]SeriesStance{t.Stances.Rows, t.ValueStances.Rows} {
		for _, s := range stances {
			records = append(records, s.after(s.Crawl, t.date(s.Crawl), []string{"", t.By}[i], s.Value, s.Agent, string(s.Stance), string(s.Via)))
		}
	}
	return records
}

// TokenRecords has each rising token in each crawl.
func (t *Trend) TokenRecords() [][]string {
	records := [][]string{strings.Fields("crawl date token known n total")}
	for _, token := range t.Rising {
		for i, share := range token.Shares {
			crawl := t.Crawls[i].Name
			records = append(records, []string{crawl, t.date(crawl), token.Token, strconv.FormatBool(token.Known), strconv.FormatInt(share.N, 10), strconv.FormatInt(share.Total, 10)})
		}
	}
	return records
}
