package main

import (
	"context"

	"github.com/robotscensus/robotscensus/cmd/internal/single"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

type tidyCommand struct {
	Flags rewriteFlags `embed:""`
}

func (*tidyCommand) Help() string {
	return `Keeps groups, comments, order and other records, and first proves that no verdict changes.

Examples:

    analyze tidy robots.txt > tidy.txt
    analyze tidy robots.txt --write`
}

func (c *tidyCommand) Run(ctx context.Context) error {
	file, err := c.Flags.read(ctx)
	if err != nil {
		return err
	}
	tidy, err := inspect.NewTidy(file)
	if err != nil {
		return err
	}
	return c.Flags.finish(tidy.Body, tidy.Changed, single.Tidy(tidy, c.Flags.Write))
}
