package engine

import (
	"sync"

	"github.com/robotscensus/robotscensus/engine/internal/misread"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// A LibraryDisagreement is an example of one way in which a crawler library departs from RFC 9309 on a file.
type LibraryDisagreement struct {
	Dialect     Dialect
	Direction   Direction
	Agent, Path string // what the crawler calls itself, and asks for; empty for DirectionFails
	BareQuery   bool   // the path ends in a '?' with no query, and no other path was seen to do
	OddPath     bool   // few sites would have such a path, and no ordinary one was seen to do; set whenever BareQuery is
	Cause       Cause
	Line        int // the line that the library reads otherwise
}

// A Direction says what a library does in the place of RFC 9309's verdict.
type Direction string

// The directions.
const (
	DirectionFetches  Direction = "fetches"   // it allows a path that the RFC disallows
	DirectionStaysOut Direction = "stays_out" // the reverse
	// DirectionLosesBlock allows "/" and "/page" to a current AI crawler of [Agents], which the RFC allows nothing.
	DirectionLosesBlock Direction = "loses_block"
	DirectionFails      Direction = "fails" // it raises an error
)

var bundledCrawlers = sync.OnceValue(func() *misread.Crawlers {
	crawlers := &misread.Crawlers{IsAI: map[string]bool{parse.Wildcard: false}, AI: []string{"gptbot"}}
	for _, a := range Agents() {
		if crawlers.IsAI[a.Token] = a.AI && !a.Retired; a.AI && !a.Retired {
			crawlers.AI = append(crawlers.AI, a.Token)
		}
	}
	return crawlers
})

func findMisreadings(body []byte, file *parse.File, lines []scan.Line, report *reach.Report) misread.Result {
	return misread.Find(misread.Subject{File: file, Body: body, Lines: lines, Report: report, Crawlers: bundledCrawlers()})
}

func libraryDisagreementsOf(examples []misread.Example) []LibraryDisagreement {
	var found []LibraryDisagreement
	for _, e := range examples {
		found = append(found, LibraryDisagreement{
			Python311 + Dialect(e.Library), Direction(misread.KindNames[e.Kind]), e.Agent, e.Path, e.BareQuery, e.OddPath, Cause(e.Cause), e.Line,
		})
	}
	return found
}
