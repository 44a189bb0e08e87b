package main

import (
	"fmt"
	"slices"
	"time"
)

// A comparison is one piece of work, done by us and by a peer.
type comparison struct {
	order   int                             // its place in the output
	name    string                          // for -only
	work    string                          // what we do
	peer    string                          // what it is set beside
	unit    string                          // of sample.work, in the plural
	target  target                          // the zero value is none
	once    bool                            // it takes minutes, which are set by its own clocks
	prepare func(dataset) (*contest, error) // not timed
}

var comparisons []comparison

func register(c comparison) { comparisons = append(comparisons, c) }

// A contest is the two sides of a comparison, ready to run any number of times.
type contest struct {
	ours, theirs func() (sample, error)
	// check, if set, runs after the rounds and compares what the sides made. Its text is printed.
	check func() (string, error)
	close func() // may be nil
}

// A sample is one run of one side. Both sides must report the same work.
type sample struct {
	cost time.Duration
	work int
}

// A target bounds the ratio of the two costs.
type target struct {
	ratio float64
	speed bool // ratio is the least of their cost over ours; otherwise the most of ours over theirs
}

func timesAsFast(ratio float64) target  { return target{ratio, true} }
func timesTheCost(ratio float64) target { return target{ratio, false} }

type result struct {
	comparison
	done                 int
	ours, theirs, ratios []float64 // seconds, seconds, and as the target reads them
	checked              string
}

func (c comparison) run(data dataset, rounds int) (*result, error) {
	sides, err := c.prepare(data)
	if err != nil {
		return nil, err
	}
	if sides.close != nil {
		defer sides.close()
	}
	if c.once {
		rounds = 1
	}
	r := &result{comparison: c}
	for round := range rounds {
		var samples [2]sample
		for turn := range samples {
			side := (round + turn) % 2 // they take turns to go first
			if samples[side], err = [...]func() (sample, error){sides.ours, sides.theirs}[side](); err != nil {
				return nil, err
			}
		}
		if err := r.add(samples[0], samples[1]); err != nil {
			return nil, err
		}
	}
	if sides.check != nil {
		r.checked, err = sides.check()
	}
	return r, err
}

func (r *result) add(ours, theirs sample) error {
	if ours.work != theirs.work || ours.work == 0 {
		return fmt.Errorf("the sides did not do the same work: %d %s against %d", ours.work, r.unit, theirs.work)
	}
	ratio := ours.cost.Seconds() / theirs.cost.Seconds()
	if r.target.speed {
		ratio = 1 / ratio
	}
	r.done = ours.work
	r.ours, r.theirs, r.ratios = append(r.ours, ours.cost.Seconds()), append(r.theirs, theirs.cost.Seconds()), append(r.ratios, ratio)
	return nil
}

func (r *result) String() string {
	ratio := median(r.ratios)
	words, bound, met := "times its cost", "at most", ratio <= r.target.ratio
	if r.target.speed {
		words, bound, met = "times as fast", "at least", ratio >= r.target.ratio
	}
	verdict := fmt.Sprintf("target %s %g: MISSED", bound, r.target.ratio)
	if r.target == (target{}) {
		verdict = "no target"
	} else if met {
		verdict = fmt.Sprintf("target %s %g: met", bound, r.target.ratio)
	}
	text := fmt.Sprintf("%s: %s, beside %s\n  %.2f %s (%.2f to %.2f); %s\n  %d %s; ours %s; theirs %s\n",
		r.name, r.work, r.peer, ratio, words, slices.Min(r.ratios), slices.Max(r.ratios), verdict,
		r.done, r.unit, r.pace(r.ours), r.pace(r.theirs))
	if r.checked != "" {
		text += "  " + r.checked + "\n"
	}
	return text
}

func (r *result) pace(seconds []float64) string {
	cost := median(seconds)
	rate := float64(r.done) / cost
	if rate >= 1e6 {
		return fmt.Sprintf("%.1f ms, %.1f million a second", 1000*cost, rate/1e6)
	}
	return fmt.Sprintf("%.1f ms, %.0f a second", 1000*cost, rate)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
