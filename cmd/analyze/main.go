// Command analyze runs the engine: over a stored crawl, or over one file.
package main

import "github.com/robotscensus/robotscensus/cmd/internal/cli"

const description = `Prove what each line of robots.txt does: in every file of a crawl, or in one file.

Examples:

    analyze
    analyze --crawl june --agents more-crawlers.csv
    analyze urls corpus.parquet --keep allow,unknown --out open.parquet
    analyze check robots.txt
    analyze test example.com --agent GPTBot /news/today
    analyze diff old.txt new.txt
    analyze fix robots.txt
    analyze tidy robots.txt
    analyze generate block-ai-training`

func main() {
	var grammar struct {
		cli.Version
		Database cli.Database `embed:""`

		URLs     urlsCommand     `cmd:"" name:"urls" help:"Decide a dataset's URLs by the files of a crawl, or filter it."`
		Run      runCommand      `cmd:"" default:"withargs" help:"Analyze a stored crawl. This is the default, so the word run may be left out."`
		Check    checkCommand    `cmd:"" nodatabase:"" help:"Audit files: their delivery, groups, crawlers and findings."`
		Test     testCommand     `cmd:"" nodatabase:"" help:"Say whether crawlers may fetch URLs, and which line decides."`
		Diff     diffCommand     `cmd:"" nodatabase:"" help:"Say what changed in meaning between two files."`
		Fix      fixCommand      `cmd:"" nodatabase:"" help:"Print a file with its slips mended."`
		Tidy     tidyCommand     `cmd:"" nodatabase:"" help:"Print a file without its dead rules."`
		Generate generateCommand `cmd:"" nodatabase:"" help:"Write a file from a policy."`
	}
	cli.Main("analyze", description, &grammar, &grammar.Database)
}
