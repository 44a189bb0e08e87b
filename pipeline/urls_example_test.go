package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/robotscensus/robotscensus/pipeline"
)

// Which of these URLs may GPTBot fetch? For a dataset, give Files in place of URLs.
func ExampleCensus_DecideURLs() {
	ctx := context.Background()
	home, err := os.MkdirTemp("", "census")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	census, err := pipeline.Open(ctx, pipeline.Config{Home: home})
	if err != nil {
		log.Panic(err)
	}
	defer census.Close()
	if _, err := census.Replay(ctx, "", pipeline.CrawlOptions{}); err != nil {
		log.Panic(err)
	}

	summary, err := census.DecideURLs(ctx, pipeline.URLOptions{
		URLs:   slices.Values([]string{"https://daily-ledger.example/today", "https://garden-log.test/roses", "https://elsewhere.example/"}),
		Agents: []string{"GPTBot"},
		Each: func(u pipeline.DecidedURL) error {
			fmt.Println(u.Verdict, u.URL)
			return nil
		},
	})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(summary.Any.Disallow.URLs, "of", summary.URLs, "disallowed")
	// Output:
	// disallow https://daily-ledger.example/today
	// allow https://garden-log.test/roses
	// unknown https://elsewhere.example/
	// 1 of 3 disallowed
}
