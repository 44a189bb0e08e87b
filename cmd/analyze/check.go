package main

import (
	"context"
	"fmt"

	"github.com/robotscensus/robotscensus/cmd/internal/cli"
	"github.com/robotscensus/robotscensus/cmd/internal/single"
	"github.com/robotscensus/robotscensus/cmd/internal/source"
	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/inspect"
)

type checkCommand struct {
	File    string        `arg:"" name:"file|url" help:"A file, - for standard input, or a site's URL or host name."`
	FailOn  []string      `default:"syntax,likely_mistake" placeholder:"CLASS|CODE" help:"The classes or codes that give exit code 1, or none. The default is syntax,likely_mistake."`
	Ignore  []string      `placeholder:"CLASS|CODE" help:"Classes or codes to leave out."`
	Agents  string        `placeholder:"FILE" help:"More known crawlers, in CSV."`
	Output  single.Format `embed:""`
	Request cli.Request   `embed:""`
}

func (*checkCommand) Help() string {
	return `Exits 1 on a syntax fault or a likely mistake, or if the site's answer closes it to all crawlers.

Examples:

    analyze check robots.txt
    analyze check example.com --format json
    analyze check robots.txt --fail-on syntax,dead_rule --ignore no_sitemap`
}

func (c *checkCommand) Run(ctx context.Context) error {
	failOn, err := inspect.FindingNames(c.FailOn)
	if err != nil {
		return fmt.Errorf("--fail-on: %w", err)
	}
	ignore, err := inspect.FindingNames(c.Ignore)
	if err != nil {
		return fmt.Errorf("--ignore: %w", err)
	}
	agents, err := readAgents(c.Agents, c.Request.Encoding)
	if err != nil {
		return err
	}
	file, err := source.Read(ctx, c.File, c.Request)
	if err != nil {
		return err
	}
	check := inspect.NewCheck(file, append(engine.Agents(), agents...), inspect.Strictness{FailOn: failOn, Ignore: ignore})
	return c.Output.Answer(single.Check(check), check.Passed)
}
