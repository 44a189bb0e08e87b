package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/cmd/internal/cli"
	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/pipeline"
)

type runCommand struct {
	Crawl    string         `xor:"which" placeholder:"NAME" help:"The crawl to analyze. The default is the one created last."`
	All      bool           `xor:"which" help:"Analyze every crawl."`
	Agents   string         `placeholder:"FILE" help:"Add the crawlers in this CSV file, or in the JSON of ai.robots.txt, to the agents table first."`
	Encoding input.Encoding `placeholder:"NAME" help:"The encoding of that file, if it is not UTF-8."`
}

func (c *runCommand) Run(ctx context.Context, database *cli.Database) error {
	agents, err := readAgents(c.Agents, c.Encoding)
	if err != nil {
		return err
	}
	return database.With(ctx, func(ctx context.Context, census *pipeline.Census) error {
		if len(agents) > 0 {
			if err := census.AddAgents(ctx, agents); err != nil {
				return err
			}
			fmt.Printf("Stored %s in the agents table.\n", plaintext.Count(len(agents), "crawler", "crawlers"))
		}
		if !c.All {
			return analyzeCrawl(ctx, census, c.Crawl)
		}
		crawls, err := census.Crawls(ctx)
		if err == nil && len(crawls) == 0 {
			fmt.Println("There are no crawls: nothing to do.")
		}
		for i := 0; err == nil && i < len(crawls); i++ {
			err = analyzeCrawl(ctx, census, crawls[i].Name)
		}
		return err
	})
}

// readAgents reads the file of an --agents flag, if one was given.
func readAgents(path string, encoding input.Encoding) ([]engine.Agent, error) {
	if path == "" {
		return nil, nil
	}
	text, err := cli.ReadText(path, encoding, "")
	if err != nil {
		return nil, fmt.Errorf("--agents: %w", err)
	}
	agents, err := engine.ReadAgents(strings.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("--agents: %s: %w", path, err)
	}
	return agents, nil
}

func analyzeCrawl(ctx context.Context, census *pipeline.Census, name string) error {
	analysis, err := census.Analyze(ctx, name)
	cli.EndProgress()
	if err != nil {
		return err
	}
	cli.NoteUnfinished(analysis.Crawl)
	if analysis.UpToDate {
		fmt.Printf("Crawl %s is already analyzed: nothing to do.\n", analysis.Name)
	} else {
		fmt.Printf("Analyzed crawl %s: %s with %s.\n", analysis.Name,
			plaintext.Count(analysis.Bodies, "new body", "new bodies"), plaintext.Count(analysis.Rules, "rule", "rules"))
	}
	return nil
}
