package fetch

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// waitsForTurn is what an origin waits for when nothing has failed.
const waitsForTurn capture.RetryCause = "turn"

// Status is what a Fetcher is doing.
type Status struct {
	Asking     int
	Waiting    map[capture.RetryCause]int // origins, by the cause of their retry or waitsForTurn
	LookupRate float64                    // a second, if the resolver has been given less than it is asked for; otherwise 0
	Outage     string                     // the one that is being waited out, if any
}

// Status may be called at any time.
func (f *Fetcher) Status() Status {
	return Status{Asking: len(f.slots), Waiting: f.waiting.counts(), LookupRate: f.resolver.pace.slowedTo(), Outage: f.outage()}
}

// Waits are what an origin can be set aside for.
var Waits = []struct {
	Cause capture.RetryCause
	text  string
}{
	{capture.CauseResolver, "for the resolver"},
	{capture.CauseThrottled, "for servers that throttle"},
	{capture.CauseConnection, "to retry a connection"},
	{waitsForIssuer, "for an intermediate certificate"},
	{waitsForCrawlDelay, "for a Crawl-delay"},
	{waitsForTurn, "for a turn at a shared address or domain"},
}

// String says it in words, for a progress bar or a log.
func (status Status) String() string {
	var parts []string
	if status.Outage != "" {
		parts = append(parts, status.Outage)
	} else if status.LookupRate > 0 {
		parts = append(parts, fmt.Sprintf("lookups slowed to %s a second", plaintext.Number(int(status.LookupRate))))
	}
	if status.Asking > 0 {
		parts = append(parts, plaintext.Number(status.Asking)+" being asked")
	}
	for _, wait := range Waits {
		if n := status.Waiting[wait.Cause]; n > 0 {
			parts = append(parts, plaintext.Number(n)+" waiting "+wait.text)
		}
	}
	return strings.Join(parts, "; ")
}
