// Command crawl asks hosts for robots.txt, or imports the answers from an
// archive, and stores them in Postgres.
package main

import "github.com/robotscensus/robotscensus/cmd/internal/cli"

const description = `Ask hosts for robots.txt and store the answers in Postgres.

Examples:

    crawl hosts.csv --name june --contact https://example.org/census
    crawl hosts.csv --dry-run
    crawl resume june
    crawl retry june
    crawl import archive.warc.gz --name archive
    crawl label add sites.csv
    crawl replay
    crawl tranco.csv.zip --queue && crawl worker
    crawl schedule add weekly --cron '0 3 * * 1' hosts.csv`

func main() {
	var grammar struct {
		cli.Version
		Database cli.Database `embed:""`

		Run      runCommand      `cmd:"" default:"withargs" help:"Crawl lists of hosts. This is the default, so the word run may be left out."`
		Resume   resumeCommand   `cmd:"" help:"Finish a crawl that was stopped."`
		Retry    retryCommand    `cmd:"" help:"Ask again the origins of a finished crawl whose failure may pass."`
		Import   importCommand   `cmd:"" help:"Import web archives, tables of answers, saved files or a report's folder."`
		Replay   replayCommand   `cmd:"" help:"Serve saved files, or the sample web, on loopback and crawl them."`
		List     listCommand     `cmd:"" help:"List the stored crawls."`
		Remove   removeCommand   `cmd:"" help:"Delete a crawl, and the bodies that only it used."`
		Label    labelCommand    `cmd:"" help:"Give hosts categories and weights, for reports on any crawl."`
		Worker   workerCommand   `cmd:"" help:"Fetch and analyze queued crawls, and run the schedules, until stopped."`
		Schedule scheduleCommand `cmd:"" help:"Have workers crawl a list again and again."`
	}
	cli.Main("crawl", description, &grammar, &grammar.Database)
}
