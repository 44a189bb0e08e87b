package history

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/terms"
	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/document"
	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/internal/usage"
)

// Terms is what one origin stated in one crawl about the use of its content.
type Terms struct {
	Uses      []UseVerdict     `json:"uses"` // empty if nothing could be read
	Excerpts  []Excerpt        `json:"excerpts"`
	Documents []DocumentAnswer `json:"documents"`
	NotAsked  []string         `json:"not_asked"` // the kinds of document that could state more

	also    []string
	stored  *store.Site
	undated bool
}

// Undated reports whether the answer bears the date of an import or a replay, and not that on which the site gave it.
func (t *Terms) Undated() bool { return t.undated }

// AddDocumentsTo gives an answer the other documents and the pages that its crawl keeps of the origin.
func (t *Terms) AddDocumentsTo(source *inspect.Source) {
	if t.also != nil {
		source.Also, source.Documents, source.Pages = t.also, t.stored.Documents, t.stored.Pages
	}
}

// UseVerdict is as in the view usage.
type UseVerdict struct {
	Use     usage.Use      `json:"use"`
	Verdict usage.Verdict  `json:"verdict"`
	Signals []usage.Signal `json:"signals"`

	decision usage.Decision
}

// DocumentAnswer is as in the view documents.
type DocumentAnswer struct {
	Kind    string          `json:"kind"`
	URL     string          `json:"url"`
	Outcome capture.Outcome `json:"outcome"`
	Status  int             `json:"status,omitempty"`
	Failure capture.Failure `json:"failure,omitempty"`
	Error   string          `json:"error,omitempty"`

	Fate string `json:"-"`
}

// Excerpt is the headers and lines of one URL that state anything, with a few lines around them.
type Excerpt struct {
	URL   string        `json:"url"`
	Lines []ExcerptLine `json:"lines"`
}

// ExcerptLine is a line of an excerpt. Of a line that is too long to show, it is the part that states something.
type ExcerptLine struct {
	Number int       `json:"line,omitempty"` // 0 for a header
	Text   string    `json:"text"`
	Says   []Meaning `json:"says,omitempty"`
}

// Meaning is the statements of one line that differ only in their crawler.
type Meaning struct {
	Signal  usage.Signal  `json:"signal"`
	Use     usage.Use     `json:"use"`
	Verdict usage.Verdict `json:"verdict"`
	Cause   terms.Cause   `json:"cause,omitempty"`
	Pattern string        `json:"pattern,omitempty"`
	Agents  []string      `json:"agents,omitempty"` // none for all crawlers
}

// TermsOf reads the stored documents of an answer, so its crawl need not be analyzed.
func TermsOf(ctx context.Context, snapshot *store.Snapshot, answer Answer) (*Terms, error) {
	crawl, err := snapshot.Crawl(ctx, answer.Crawl)
	if err != nil {
		return nil, err
	}
	stored, err := snapshot.Site(ctx, crawl, answer.Origin)
	if err != nil {
		return nil, err
	}
	return TermsFrom(crawl, stored, answer), nil
}

// TermsFrom is TermsOf for a caller that has read what the crawl keeps of the answer's origin.
func TermsFrom(crawl store.Crawl, stored *store.Site, answer Answer) *Terms {
	t := &Terms{Uses: []UseVerdict{}, Excerpts: []Excerpt{}, Documents: []DocumentAnswer{}, NotAsked: []string{}, also: crawl.Also(), stored: stored}
	t.undated = crawl.DatedBy == store.DatedByImport || crawl.Source == store.SourceReplay
	known, texts := answer.TellsPolicy(), map[string][]string{}
	for _, kind := range document.Kinds() {
		if len(kind.Signals) > 0 && !slices.Contains(crawl.Also(), kind.Name) {
			t.NotAsked = append(t.NotAsked, kind.Name)
		}
		for _, d := range stored.Documents {
			if d.Kind != kind.Name {
				continue
			}
			t.Documents = append(t.Documents, DocumentAnswer{d.Kind, d.URL, d.Outcome, d.Capture.Status, d.Capture.Failure, d.Capture.Error, d.Fate()})
			if d.Outcome == capture.OutcomeFile && len(kind.Signals) > 0 {
				known, texts[cmp.Or(d.Capture.FinalURL, d.URL)] = true, d.Lines()
			}
		}
	}
	var stated *usage.Robots
	if answer.Outcome == string(capture.OutcomeFile) {
		stated = usage.ReadRobots(stored.Robots.Body)
		texts[document.RobotsURL(stored.Robots)] = engine.Parse(stored.Robots.Body, engine.RFC9309).Lines()
	}
	site := document.UsageWith(stated, stored.Robots, stored.Documents)
	if t.addExcerpts(site.Statements(), texts); !known && len(t.Excerpts) == 0 {
		return t
	}
	for _, use := range usage.Uses() {
		decision := site.Decide(use)
		verdict := UseVerdict{use, decision.Verdict, []usage.Signal{}, decision}
		for _, s := range decision.Statements() {
			verdict.Signals = append(verdict.Signals, s.Signal)
		}
		t.Uses = append(t.Uses, verdict)
	}
	return t
}

const linesAround, longestLine = 2, 300

// addExcerpts takes the lines of each document, by its URL.
func (t *Terms) addExcerpts(statements []usage.Statement, texts map[string][]string) {
	bySource := map[string][]usage.Statement{}
	for _, s := range statements {
		if bySource[s.Source] = append(bySource[s.Source], s); len(bySource[s.Source]) == 1 {
			t.Excerpts = append(t.Excerpts, Excerpt{URL: s.Source})
		}
	}
	for i, excerpt := range t.Excerpts {
		t.Excerpts[i].Lines = excerptOf(bySource[excerpt.URL], texts[excerpt.URL])
	}
}

func excerptOf(statements []usage.Statement, text []string) (lines []ExcerptLine) {
	written := func(number int) (line string, fits bool) {
		if number < 1 || number > len(text) {
			return "", false
		}
		line = text[number-1]
		return line, len(line) <= longestLine && utf8.ValidString(line) && strings.TrimSpace(line) != ""
	}
	slices.SortStableFunc(statements, func(a, b usage.Statement) int { return a.Line - b.Line })
	shown := map[int]bool{}
	for _, s := range statements {
		line, fits := written(s.Line)
		if !fits {
			line = s.Text
		}
		if last := len(lines) - 1; last < 0 || lines[last].Number != s.Line || lines[last].Text != line {
			lines, shown[s.Line] = append(lines, ExcerptLine{Number: s.Line, Text: line}), true
		}
		lines[len(lines)-1].add(s)
	}
	for _, s := range statements {
		for number := s.Line - linesAround; s.Line > 0 && number <= s.Line+linesAround; number++ {
			if line, fits := written(number); fits && !shown[number] {
				lines, shown[number] = append(lines, ExcerptLine{Number: number, Text: line}), true
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b ExcerptLine) int { return a.Number - b.Number })
	return lines
}

func (l *ExcerptLine) add(s usage.Statement) {
	at := slices.IndexFunc(l.Says, func(m Meaning) bool {
		return m.Signal == s.Signal && m.Use == s.Use && m.Verdict == s.Verdict && m.Cause == s.Cause && m.Pattern == s.Pattern && (m.Agents == nil) == (s.Agent == "")
	})
	if at < 0 {
		at, l.Says = len(l.Says), append(l.Says, Meaning{Signal: s.Signal, Use: s.Use, Verdict: s.Verdict, Cause: s.Cause, Pattern: s.Pattern})
	}
	if s.Agent != "" {
		l.Says[at].Agents = append(l.Says[at].Agents, s.Agent)
	}
}
