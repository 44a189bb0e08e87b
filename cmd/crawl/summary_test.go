package main

import (
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/pipeline"
)

func Example_fewAreNotNone() {
	_ = printSummary(pipeline.Summary{
		Crawl:    store.Crawl{Name: "june", State: "finished", Asked: 10_000},
		Outcomes: []store.OutcomeCount{{Outcome: "file", Origins: 9999}, {Outcome: "html", Origins: 1}},
	})
	// Output:
	// Crawl june is finished: 10,000 origins.
	//
	// outcome  origins   share
	// file       9,999  >99.9%
	// html           1   <0.1%
}
