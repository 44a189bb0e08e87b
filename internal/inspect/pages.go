package inspect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// ListedPages is what a site's robots.txt does to the pages that its sitemaps list.
type ListedPages struct {
	Sitemaps []Sitemap `json:"sitemaps"`
	Kept     int       `json:"kept"`
	// Sampled says that there are more pages or sitemap files than the limits allowed.
	Sampled bool `json:"sampled"`
	// Decided is false if there are no pages, or the answer for robots.txt tells no rules.
	Decided bool `json:"decided"`

	Losses []PageLoss `json:"losses"`
	// ClosedToSearch has the lines that close pages to a search crawler, in order.
	ClosedToSearch []ClosingLine `json:"closed_to_search"`
	Gaps           []PageGap     `json:"gaps"`
}

// Sitemap is one file that was asked for, or that robots.txt kept from being asked for.
type Sitemap struct {
	URL    string `json:"url"`
	Read   bool   `json:"read"`
	Result string `json:"result"` // in words
}

// PageLoss is how many pages some crawlers may not fetch.
type PageLoss struct {
	Pages    int        `json:"pages"`
	Via      engine.Via `json:"via"`
	Crawlers []string   `json:"crawlers"` // "*" stands for all that read its groups
}

// ClosingLine is a Disallow with the pages that it closes to some search crawlers.
type ClosingLine struct {
	Line     int      `json:"line"`
	Text     string   `json:"text"`
	Crawlers []string `json:"crawlers"`
	URLs     []string `json:"urls"`
}

// PageGap is the pages that a near miss of a rule, or another reading of the file, would decide otherwise.
type PageGap struct {
	engine.PageFinding
	Text    string `json:"text"` // of the example's line
	Meaning string `json:"meaning"`
}

// listedPagesOf gives nil unless the source's sitemaps were to be read.
func listedPagesOf(s *Source, known []engine.Agent) *ListedPages {
	kinds := document.ListingKinds(s.Also)
	if kinds == nil {
		return nil
	}
	p := &ListedPages{Sitemaps: []Sitemap{}, Losses: []PageLoss{}, ClosedToSearch: []ClosingLine{}, Gaps: []PageGap{}}
	for _, d := range s.Documents {
		if !slices.Contains(kinds, d.Kind) {
			continue
		}
		passedOver := d.Capture.Failure == capture.FailureOverLimit
		if p.Sampled = p.Sampled || passedOver || d.Listed.CutFiles > 0; !passedOver {
			p.Sitemaps = append(p.Sitemaps, Sitemap{d.URL, d.Outcome == capture.OutcomeFile, resultOf(d)})
		}
	}
	if s.Pages == nil {
		return p
	}
	p.Kept, p.Sampled = len(s.Pages.URLs), p.Sampled || s.Pages.Cut
	verdicts := s.Pages.Decide(s.Outcome, s.Body, known)
	if p.Decided = verdicts != nil; p.Decided {
		lines, agents := engine.Parse(s.Body, engine.RFC9309).Lines(), currentAgents(known)
		textOf := func(line int) string {
			if line > len(lines) { // a library reads on where RFC 9309 stops
				return ""
			}
			return strings.TrimSpace(lines[line-1])
		}
		p.addLosses(verdicts, agents)
		p.addClosingLines(verdicts, agents, s.Pages.URLs, textOf)
		p.addGaps(verdicts, textOf)
	}
	return p
}

func resultOf(d document.Document) string {
	var facts []string
	switch c := d.Capture; {
	case c.Failure == document.FlawNotSitemap:
		return c.Error
	case d.Outcome != capture.OutcomeFile:
		return d.Fate()
	case d.Listed.Files > 0:
		facts = []string{"an index of " + plaintext.Count(d.Listed.Files, "sitemap", "sitemaps")}
	default:
		facts = []string{plaintext.Count(d.Listed.Pages, "page", "pages")}
	}
	if n := d.Listed.Elsewhere; n > 0 {
		facts = append(facts, plaintext.Count(n, "entry that is", "entries that are")+" not on this origin")
	}
	if c := d.Capture; c.Failure != "" {
		facts = append(facts, strings.TrimSuffix(string(c.Failure)+": "+c.Error, ": "))
	}
	return strings.Join(facts, "; ")
}

// addLosses takes the wildcard as the first of the agents.
func (p *ListedPages) addLosses(verdicts *engine.PageVerdicts, agents []engine.Agent) {
	for i, agent := range agents {
		_, via := verdicts.For(agent)
		token := agent.Token
		if via == engine.ViaFallback {
			token = agent.Fallback
		} else if via != engine.ViaNamed && i > 0 {
			continue
		}
		lost := verdicts.Closed[token]
		if at := slices.IndexFunc(p.Losses, func(l PageLoss) bool { return l.Pages == lost && l.Via == via }); at >= 0 {
			p.Losses[at].Crawlers = append(p.Losses[at].Crawlers, agent.Name)
		} else {
			p.Losses = append(p.Losses, PageLoss{lost, via, []string{agent.Name}})
		}
	}
	slices.SortStableFunc(p.Losses, func(a, b PageLoss) int { return b.Pages - a.Pages })
}

// addClosingLines lists a line twice if crawlers that read it lose different pages by it.
func (p *ListedPages) addClosingLines(verdicts *engine.PageVerdicts, agents []engine.Agent, urls []string, textOf func(int) string) {
	for _, agent := range agents {
		if agent.Purpose != engine.PurposeSearch {
			continue
		}
		closed := map[int][]string{}
		lines, _ := verdicts.For(agent)
		for page, line := range lines {
			if line != 0 {
				closed[int(line)] = append(closed[int(line)], urls[page])
			}
		}
		for _, line := range slices.Sorted(maps.Keys(closed)) {
			at := slices.IndexFunc(p.ClosedToSearch, func(c ClosingLine) bool { return c.Line == line && slices.Equal(c.URLs, closed[line]) })
			if at < 0 {
				at, p.ClosedToSearch = len(p.ClosedToSearch), append(p.ClosedToSearch, ClosingLine{Line: line, Text: textOf(line), URLs: closed[line]})
			}
			p.ClosedToSearch[at].Crawlers = append(p.ClosedToSearch[at].Crawlers, agent.Name)
		}
	}
	slices.SortStableFunc(p.ClosedToSearch, func(a, b ClosingLine) int { return a.Line - b.Line })
}

func (p *ListedPages) addGaps(verdicts *engine.PageVerdicts, textOf func(int) string) {
	meanings := map[engine.PageCode]string{
		engine.PagesLetterCase:     "Open only because the letter case differs from a Disallow's",
		engine.PagesDelimiter:      "Open only because a delimiter is escaped in the page and not in a Disallow, or the reverse",
		engine.PagesEscapeSpelling: "Closed, but open to a crawler that compares escapes as they are written",
	}
	for _, d := range engine.Libraries() {
		meanings[engine.LibraryPages(d, engine.DirectionFetches)] = "Closed, but fetched by " + d.Title()
		meanings[engine.LibraryPages(d, engine.DirectionStaysOut)] = "Open, but not fetched by " + d.Title()
		meanings[engine.LibraryPages(d, engine.DirectionFails)] = "Not decided by " + d.Title() + ", which raises an error"
	}
	for _, f := range verdicts.Findings {
		if meaning := meanings[f.Code]; meaning != "" {
			p.Gaps = append(p.Gaps, PageGap{f, textOf(f.Line), meaning})
		}
	}
}

// Summary says what the rest is based on, and whether search crawlers lose anything.
func (p *ListedPages) Summary() string {
	pages := plaintext.Count(p.Kept, "listed page", "listed pages")
	if p.Sampled {
		pages = "a sample of " + pages
	}
	closed := map[string]bool{}
	for _, line := range p.ClosedToSearch {
		for _, url := range line.URLs {
			closed[url] = true
		}
	}
	switch {
	case p.Kept == 0:
		return "No page of this origin was read from a sitemap."
	case !p.Decided:
		return "The rules are unknown, so " + pages + " could not be decided."
	case len(closed) == 0:
		return "Of " + pages + ", none is closed to a known search crawler."
	}
	return "Of " + pages + ", " + plaintext.Count(len(closed), "is", "are") + " closed to some search crawler."
}

// Who names the crawlers, with the groups that they read.
func (l PageLoss) Who() string {
	names := strings.Join(l.Crawlers, ", ")
	switch l.Via {
	case engine.ViaNamed:
		return names + ", by name"
	case engine.ViaFallback:
		return names + ", through a fallback"
	case engine.ViaWildcard:
		return "Any crawler that the file does not name, through *"
	case engine.ViaNone:
	}
	return "Any crawler that the file does not name"
}

// Who names a few of the crawlers, the best known first.
func (c ClosingLine) Who() string {
	const most = 4
	rank := func(name string) int { return -slices.Index([]string{"Bingbot", "Googlebot"}, name) }
	names := slices.SortedStableFunc(slices.Values(c.Crawlers), func(a, b string) int { return rank(a) - rank(b) })
	if len(names) > most {
		return fmt.Sprintf("%s and %d other search crawlers", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}

// Percent writes some pages as a share of those kept.
func (p *ListedPages) Percent(pages int) string {
	return plaintext.Percent(float64(pages), float64(p.Kept))
}

// CitedLines lists the lines that it refers to. A nil ListedPages has none.
func (p *ListedPages) CitedLines() (lines []int) {
	if p == nil {
		return nil
	}
	for _, closing := range p.ClosedToSearch {
		lines = append(lines, closing.Line)
	}
	for _, gap := range p.Gaps {
		lines = append(lines, gap.Line)
	}
	return lines
}
