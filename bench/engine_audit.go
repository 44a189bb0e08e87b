package main

import (
	"fmt"

	"github.com/robotscensus/robotscensus/engine"
)

func init() {
	register(comparison{
		order: 50, name: "audit", work: "engine.Audit, with all proofs, measures, findings and libraries", peer: temoto + "'s parse alone", unit: "bytes",
		target: timesTheCost(2), prepare: prepareAudit,
	})
}

func prepareAudit(data dataset) (*contest, error) {
	files, err := data.robotsFiles()
	var rules, undecided int
	ours := onOneCore(func() (read int) {
		rules, undecided = 0, 0
		for _, f := range files {
			for _, count := range engine.Audit(f.body).Counts {
				switch count.Measure {
				case "rules":
					rules += count.N
				case "undecided_rules":
					undecided += count.N
				}
			}
			read += len(f.body)
		}
		return read
	})
	check := func() (string, error) {
		if undecided > 0 {
			return "", fmt.Errorf("%d rules are undecided", undecided)
		}
		return fmt.Sprintf("all %d rules of %d files are decided", rules, len(files)), nil
	}
	return &contest{ours: ours, theirs: theirParse(files), check: check}, err
}
