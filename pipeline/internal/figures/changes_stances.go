package figures

import (
	"cmp"
	"context"
	"slices"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// StanceMove is the origins that went from one known stance towards a crawler to another, or kept theirs.
type StanceMove struct {
	Value                string // of the label that origins are grouped by; empty for those without it
	Agent                string
	OldStance, NewStance engine.Stance
	OldVia, NewVia       engine.Via
	Weighed
	Heaviest float64 // the part of the weight that the ten heaviest origins of the new crawl hold
}

// CrawlerChange sums up a crawler's moves.
type CrawlerChange struct {
	engine.Agent
	Value                      string
	Known                      Weighed // in both crawls
	BlockedBefore, BlockedNow  Weighed
	HeaviestNow                float64 // of the weight of BlockedNow
	Began, BeganNamed, Stopped int64
	Narrowed, Widened          int64 // moves between the other stances; having no file is as open as can be
	named                      int64 // of those that began or stopped, the ones that name it in either crawl
}

var closedness = map[engine.Stance]int{engine.StancePartial: 1, engine.StanceClosedByDefault: 2}

func (c *CrawlerChange) add(m StanceMove) {
	before, now := m.OldStance == engine.StanceBlocked, m.NewStance == engine.StanceBlocked
	c.Known.add(m.Weighed)
	if before {
		c.BlockedBefore.add(m.Weighed)
	}
	if now {
		c.BlockedNow.add(m.Weighed)
		c.HeaviestNow += m.Heaviest
	}
	if before != now && (m.OldVia == engine.ViaNamed || m.NewVia == engine.ViaNamed) {
		c.named += m.Origins
	}
	switch {
	case now && !before:
		c.Began += m.Origins
		if m.NewVia == engine.ViaNamed {
			c.BeganNamed += m.Origins
		}
	case before && !now:
		c.Stopped += m.Origins
	case closedness[m.NewStance] > closedness[m.OldStance]:
		c.Narrowed += m.Origins
	case closedness[m.NewStance] < closedness[m.OldStance]:
		c.Widened += m.Origins
	}
}

// BlockChange is an origin that began or stopped blocking a crawler, with its row of file_changes if it has one.
type BlockChange struct {
	Agent, Origin        string
	OldStance, NewStance engine.Stance
	OldVia, NewVia       engine.Via
	Kind, Edit           string
	Template, Generators string
}

// Began tells those that began to block from those that stopped.
func (b BlockChange) Began() bool { return b.NewStance == engine.StanceBlocked }

// CrawlersListed is how many crawlers have their origins listed, if none is asked for.
const CrawlersListed = 3

func (f *Changes) gatherStances(ctx context.Context, snapshot *store.Snapshot, asked, known []engine.Agent) error {
	if err := f.Moves.run(ctx, snapshot, f.movesSQL(Selection{Weight: f.Weight, Where: f.Where}, "")); err != nil {
		return err
	}
	if len(f.Moves.Rows) > 0 && !slices.ContainsFunc(f.Moves.Rows, func(m StanceMove) bool { return m.Weight > 0 }) {
		return f.NoWeightError()
	}
	f.Crawlers = sumMoves(f.Moves.Rows, known, []string{"all"})
	tokens := TokensOf(asked)
	// A change of the wildcard touches every crawler alike, so changes by name come first.
	slices.SortStableFunc(f.Crawlers, func(a, b CrawlerChange) int {
		return cmp.Or(ByPlace(tokens, a.Token, b.Token), cmp.Compare(b.named, a.named),
			cmp.Compare(b.Began+b.Stopped, a.Began+a.Stopped), ByPlace(SeriesTokens, a.Token, b.Token))
	})
	f.Listed = f.Crawlers[:len(asked)]
	for len(asked) == 0 && len(f.Listed) < min(CrawlersListed, len(f.Crawlers)) {
		// The first is listed in any case, so that a report on few changes still has a share to give.
		if next := f.Crawlers[len(f.Listed)]; len(f.Listed) > 0 && next.Began+next.Stopped == 0 {
			break
		}
		f.Listed = f.Crawlers[:len(f.Listed)+1]
	}
	var listed []engine.Agent
	for _, crawler := range f.Listed {
		listed = append(listed, crawler.Agent)
	}
	if len(listed) == 0 {
		return nil
	}
	among := " IN (" + literals(TokensOf(listed)) + ")"
	if f.By != "" {
		if err := f.ValueMoves.run(ctx, snapshot, f.movesSQL(f.Selection, " AND token"+among)); err != nil {
			return err
		}
		var values []string
		for _, move := range f.ValueMoves.Rows {
			values = append(values, move.Value)
		}
		f.Values = sumMoves(f.ValueMoves.Rows, listed, slices.Compact(values))
	}
	files := f.call("file_changes")
	if f.Unproved {
		files = "(SELECT '' AS origin, '' AS kind, '' AS edit, '' AS template, '{}'::text[] AS generators) unproved"
	}
	return f.Blocks.run(ctx, snapshot, `WITH blocks AS (SELECT * FROM `+f.rowsOf("stance_changes")+`
  WHERE agent`+among+` AND 'blocked' IN (old_stance, new_stance))
SELECT agent, origin, old_stance, new_stance, old_via, new_via, coalesce(kind, '') AS kind, coalesce(edit, '') AS edit,
  coalesce(template, '') AS template, coalesce(array_to_string(generators, ', '), '') AS generators
FROM blocks FULL JOIN `+files+` USING (origin) WHERE num_nulls(agent) = 0
ORDER BY agent COLLATE "C", old_stance = 'blocked', origin COLLATE "C"`)
}

func (c Comparison) movesSQL(selection Selection, andAgents string) string {
	value, weight, heaviest, from := "'all' AS value", "count(*)", "0", c.call("paired_stances")
	if selection.By != "" || selection.Weighted() || len(selection.Where) > 0 {
		value, weight = "coalesce(value, '') AS value", "sum(weight)"
		columns := "c.*, s.value, s.weight"
		if selection.Weighted() {
			columns, heaviest = columns+", s.heaviest", "sum(heaviest)"
		}
		from = hashJoin(columns, from, selection.sqlByValue(c.New), "s.origin = c.origin")
	}
	return `WITH alike AS MATERIALIZED (
  SELECT ` + value + `, old_stances, new_stances, count(*) AS origins, ` + weight + ` AS weight, ` + heaviest + ` AS heaviest
  FROM ` + from + ` GROUP BY 1, 2, 3)
SELECT value, token AS agent, o.stance AS old_stance, n.stance AS new_stance, o.via AS old_via, n.via AS new_via,
  sum(origins) AS origins, sum(weight) AS weight, sum(heaviest) AS heaviest
FROM alike, ` + agentsOf(c.OwnAgents, c.Old, c.New) + `, stance_of(old_stances, token, fallback) o, stance_of(new_stances, token, fallback) n
WHERE 'unknown' NOT IN (o.stance, n.stance)` + andAgents + `
GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6`
}

// sumMoves gives a sum for each crawler and value, in that order.
func sumMoves(moves []StanceMove, agents []engine.Agent, values []string) []CrawlerChange {
	sums := make([]CrawlerChange, 0, len(agents)*len(values))
	byKey := map[[2]string]*CrawlerChange{}
	for _, agent := range agents {
		for _, value := range values {
			sums = append(sums, CrawlerChange{Agent: agent, Value: value})
			byKey[[2]string{agent.Token, value}] = &sums[len(sums)-1]
		}
	}
	for _, move := range moves {
		if sum := byKey[[2]string{move.Agent, move.Value}]; sum != nil { // a crawler may have been added just now
			sum.add(move)
		}
	}
	return sums
}

// BlockCauses divides the origins that began, or stopped, blocking a crawler by what they did.
type BlockCauses struct {
	Origins []BlockChange
	Emptied int64      // their bodies became empty
	NoFile  int64      // they gained or lost their file
	Largest SharedEdit // among the others, if at least two made it
}

// Causes gives the causes for one of the listed crawlers.
func (f *Changes) Causes(token string, began bool) (causes BlockCauses) {
	byEdit := map[string][]BlockChange{}
	for _, b := range f.Blocks.Rows {
		if b.Agent != token || b.Began() != began {
			continue
		}
		switch causes.Origins = append(causes.Origins, b); {
		case b.OldStance == engine.StanceNoFile || b.NewStance == engine.StanceNoFile:
			causes.NoFile++
		case b.Kind == "emptied":
			causes.Emptied++
		case b.Edit != "":
			byEdit[b.Edit] = append(byEdit[b.Edit], b)
			if n := int64(len(byEdit[b.Edit])); n > max(causes.Largest.Origins, 1) {
				causes.Largest = SharedEdit{Edit: b.Edit, Origins: n}
			}
		}
	}
	templates, marks, largest := map[string]int64{}, map[string]int64{}, &causes.Largest
	for _, b := range byEdit[largest.Edit] {
		templates[b.Template]++
		largest.OneTemplate = max(largest.OneTemplate, templates[b.Template])
		if marks[b.Generators]++; marks[b.Generators] > largest.Marked {
			largest.Generators, largest.Marked = b.Generators, marks[b.Generators]
		}
	}
	return causes
}
