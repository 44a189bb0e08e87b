package main

import (
	"context"

	"github.com/robotscensus/robotscensus/cmd/internal/single"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

type fixCommand struct {
	Flags rewriteFlags `embed:""`
}

func (*fixCommand) Help() string {
	return `Mends slips such as a missing /, a full URL, a misspelt key or an invisible character, and shows what that changes in meaning. Every other byte stays.

Examples:

    analyze fix robots.txt > fixed.txt
    analyze fix robots.txt --write`
}

func (c *fixCommand) Run(ctx context.Context) error {
	file, err := c.Flags.read(ctx)
	if err != nil {
		return err
	}
	fix, err := inspect.NewFix(file)
	if err != nil {
		return err
	}
	return c.Flags.finish(fix.Body, fix.Changed, single.Fix(fix, c.Flags.Write))
}
