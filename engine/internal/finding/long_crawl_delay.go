package finding

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
)

func init() {
	register(Check{
		Code:    "long_crawl_delay",
		Class:   likelyMistake,
		Summary: "A Crawl-delay is over a minute",
		Source:  bingDelay,
		file:    longCrawlDelay,
	})
}

// Only a delay for * or Bingbot is a fault: Google ignores it, and any other crawler is slowed on purpose.
func longCrawlDelay(f *File) {
	count := 0
	for i := range f.records {
		r := &f.records[i]
		if !r.is(keyCrawlDelay) || !isDecimal(r.Value) {
			continue
		}
		if seconds, _ := strconv.ParseFloat(r.Value, 64); seconds > 60 && count < maxLineFindings {
			count++
			fact := fmt.Sprintf("A Crawl-delay is in seconds, so a crawler that obeys %s fetches at most %.0f pages a day. Shorten it.", quote(r.Value), 86_400/seconds)
			f.add(r.Number, say(fact).harmlessIf(!f.slowsSearch(r.Number)))
		}
	}
}

// slowsSearch looks at the User-agent lines that stand together above a line.
func (f *File) slowsSearch(line int) bool {
	after, _ := slices.BinarySearchFunc(f.Agents, line, func(a parse.Agent, line int) int { return int(a.Line) - line })
	for i := after - 1; i >= 0; i-- {
		if token := f.Agents[i].Token; token == parse.Wildcard || token == bingbot {
			return true
		}
		if i > 0 && (f.Agents[i-1].Group != f.Agents[i].Group || f.gapAfter(f.Agents[i-1].Line) == recordGap) {
			break
		}
	}
	return after == 0
}
