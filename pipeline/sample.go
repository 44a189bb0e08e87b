package pipeline

import (
	"iter"

	"github.com/robotscensus/robotscensus/internal/sample"
	"github.com/robotscensus/robotscensus/seeds"
)

// Sample says how many origins to draw at random from a list, and [sample.Plan] has the fields.
// The crawl records the draw, and its reports estimate the whole list.
type Sample = sample.Plan

// Drawn yields the rows of the origins that a sample draws, or all rows if it is nil. It is for
// looking at a draw: a crawl of these rows would not know that it is a sample, as it does from [CrawlOptions].
func Drawn(list iter.Seq2[seeds.Seed, error], plan *Sample) iter.Seq2[seeds.Seed, error] {
	if plan == nil {
		return list
	}
	return func(yield func(seeds.Seed, error) bool) {
		whole, err := sample.Read(list, plan)
		if err != nil {
			yield(seeds.Seed{}, err)
			return
		}
		defer whole.Close()
		whole.Rows()(yield)
	}
}
