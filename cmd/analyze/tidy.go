package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/robotscensus/robotscensus/cmd/internal/cli"
	"github.com/robotscensus/robotscensus/cmd/internal/single"
	"github.com/robotscensus/robotscensus/cmd/internal/source"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

type tidyCommand struct {
	File    string        `arg:"" name:"file|url" help:"A file, - for standard input, or a site's URL or host name."`
	Write   bool          `short:"w" help:"Replace the file, rather than print the new one."`
	Output  single.Format `embed:""`
	Request cli.Request   `embed:""`
}

func (*tidyCommand) Help() string {
	return `Keeps groups, comments, order and other records, and first proves that no verdict changes.

Examples:

    analyze tidy robots.txt > tidy.txt
    analyze tidy robots.txt --write`
}

func (c *tidyCommand) Run(ctx context.Context) error {
	if c.Write && (c.File == source.Stdin || source.IsSite(c.File)) {
		return errors.New("--write needs a file to replace")
	}
	file, err := source.Read(ctx, c.File, c.Request)
	if err != nil {
		return err
	}
	tidy, err := inspect.NewTidy(file)
	if err != nil {
		return err
	}
	if c.Write && tidy.Changed {
		if err := source.Replace(c.File, tidy.Body); err != nil {
			return fmt.Errorf("--write: %w", err)
		}
	}
	return c.Output.Show(single.Tidy(tidy, c.Write))
}
