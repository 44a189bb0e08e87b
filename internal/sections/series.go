package sections

import (
	"cmp"
	"slices"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

const errNoneSelected = query.EmptyError("no origin of these crawls meets --where: `report sql 'SELECT DISTINCT label, value FROM labels'` lists the values")

// usualTokens are the crawlers that readers ask about first, and Googlebot to set them beside.
var usualTokens = []string{"gptbot", "claudebot", "ccbot", "google-extended", "googlebot"}

// AskedOrUsual gives the crawlers to set side by side: those asked for, or else those of the usual ones that are known.
func AskedOrUsual(asked, known []engine.Agent) (agents []engine.Agent) {
	if len(asked) > 0 {
		return asked
	}
	for _, token := range usualTokens {
		if slices.Contains(query.Tokens(known), token) {
			agents = append(agents, engine.FindAgent(known, token))
		}
	}
	return agents
}

func day(c store.Crawl) string { return c.StartedAt.UTC().Format(time.DateOnly) }

// caveats are what a reader must know of several crawls before any figure.
// Crawls with the same caveat share a notice, so a long series has few.
func caveats(crawls ...store.Crawl) (notices []reports.Block) {
	var said []string
	about := map[string][]string{}
	for _, crawl := range crawls {
		for _, caveat := range caveatsOf(crawl) {
			if about[caveat] == nil {
				said = append(said, caveat)
			}
			if !slices.Contains(about[caveat], crawl.Name) {
				about[caveat] = append(about[caveat], crawl.Name)
			}
		}
	}
	for _, caveat := range said {
		names := crawlNames(about[caveat])
		if len(about[caveat]) > 2 && len(about[caveat]) == len(crawls) {
			names = say("Every crawl")
		} else if len(about[caveat]) > 1 {
			names = say("Each of {}", names)
		}
		notices = append(notices, reports.Notice(say("{} {}", names, caveat)))
	}
	return notices
}

// crawlNames lists crawls, or the first few of many.
func crawlNames(names []string) reports.Text {
	const most = 8
	return firstFew(names[:min(most, len(names))], int64(len(names)))
}

// seriesSelection says which origins count and what they weigh. It is nil for all, with a weight of 1.
func seriesSelection(s query.Selection) (words reports.Text) {
	var conditions []reports.Text
	for _, filter := range s.Where {
		var values []reports.Text
		for _, value := range filter.Values {
			values = append(values, say("{}", value))
		}
		conditions = append(conditions, say("{} is {}", filter.Label, withBounds(values, filter.Bounds)))
	}
	if len(conditions) > 0 {
		words = say("Only origins whose {}.", joined(" and whose ", conditions))
	}
	if s.Weighted() {
		words = sentences(words, say("Shares are weighted by {}; an origin without it weighs nothing.", s.Weight))
	}
	if s.ByRankBand() {
		words = sentences(words, aboutBands(s))
	}
	return words
}

// withClosed follows two shares that block with those that block or are closed by default, if they differ.
func withClosed(blockedBefore, blockedNow, before, now reports.Share) reports.Text {
	if before.N == blockedBefore.N && now.N == blockedNow.N {
		return nil
	}
	return say("Counting also those that are closed by default, the figure was {} and is {}.", before, now)
}

// groupName names a value of a label, or the lack of one.
func groupName(value string) string { return clip(cmp.Or(value, "(no label)")) }

// summedFromSQL is for the method of a report whose tables are not each the result of one query.
var summedFromSQL = say("The SQL under a table gives the rows that the table was summed from.")

// StanceName is a stance in words.
func StanceName(stance engine.Stance) string { return stanceParts[string(stance)].Name }

func oneALine(texts []reports.Text) (lines reports.Text) {
	for i, text := range texts {
		if lines = say("{}{}", lines, text); i < len(texts)-1 {
			lines = say("{}\n", lines)
		}
	}
	return lines
}

// firstFew writes some texts of sites or users as code, and counts the others.
func firstFew(texts []string, all int64) reports.Text {
	var shown []reports.Text
	for _, text := range texts {
		shown = append(shown, asCode(text))
	}
	if more := all - int64(len(texts)); more > 0 {
		return say("{} and {} more", joined(", ", shown), more)
	}
	return joined(", ", shown)
}

// caveatsOf gives sentences that lack their subject, the crawl.
func caveatsOf(c store.Crawl) (caveats []string) {
	switch c.Source {
	case store.SourceSample:
		caveats = append(caveats, "is a crawl of the sample web, which is made up. Its figures say nothing about the real one.")
	case store.SourceReplay:
		caveats = append(caveats, "is a replay of saved files. It stands at the date of the replay, not of the files, and hosts that gave no file when they were saved are absent.")
	case store.SourceImport:
		unanswered := "are left out"
		if c.Listed {
			unanswered = "count as unknown"
		}
		caveats = append(caveats, "was imported from an archive, which holds only what its maker kept: origins that it has no answer from "+unanswered+". "+importDates(c))
	default:
		if query.MethodOf(c).Diverted {
			caveats = append(caveats, "had its connections diverted, so answers may not have come from the sites themselves.")
		}
	}
	if c.DamagedRecords > 0 {
		caveats = append(caveats, "comes from a damaged archive. "+damageNote(c))
	}
	if !c.Finished() {
		caveats = append(caveats, say("is unfinished, so the figures cover only the {} origins stored so far.", c.Asked-c.Pending).String())
	}
	return caveats
}

// caveatOf has a paragraph for each crawler whose operator departs from the RFC in a way that no stance shows.
func caveatOf(agents ...engine.Agent) (paragraphs []reports.Block) {
	for _, agent := range agents {
		if caveat := agent.Caveat(); caveat != "" {
			paragraphs = append(paragraphs, say("{}", caveat))
		}
	}
	return paragraphs
}
