// Package misread looks for paths on which a crawler library and RFC 9309 give
// different verdicts. It tries the paths that the rules themselves suggest, so
// finding none does not prove that there is none.
package misread

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

// steps is the budget for one file, over all libraries.
const steps = 400_000_000

// A Kind says how a library departs from RFC 9309.
type Kind uint8

// The kinds.
const (
	Fetches    Kind = iota // it allows a path that the RFC disallows
	StaysOut               // the reverse
	LosesBlock             // it allows the home page and an ordinary page to an AI crawler that the RFC blocks altogether
	Fails                  // it raises an error
)

// KindNames are the words for the kinds.
var KindNames = [...]string{Fetches: "fetches", StaysOut: "stays_out", LosesBlock: "loses_block", Fails: "fails"}

// An Example shows one kind of departure of one library.
type Example struct {
	Library     int // an index into library.All
	Kind        Kind
	Agent, Path string
	BareQuery   bool // the path ends in a '?' with no query, and no other path would do
	OddPath     bool // few sites would have the path, as with a bare '?'
	Blame
}

// A Subject is a body that has been read as RFC 9309 says, and proved.
type Subject struct {
	*parse.File
	Body     []byte
	Lines    []scan.Line
	Report   *reach.Report
	Crawlers *Crawlers
}

// Crawlers are the tokens of those that are known to exist.
type Crawlers struct {
	IsAI map[string]bool // has a key for each, and for the wildcard
	AI   []string        // the best known first
}

// A caller is a crawler that asks.
type caller struct {
	token, name string
	known, ai   bool
	named       bool
	class       reach.Class // in RFC 9309
}

type search struct {
	Subject
	budget   *pattern.Budget
	readings []reading
	traits   []library.Traits // of each rule

	// What is being compared.
	caller   caller
	scouting bool // a path is tried to learn whether it differs, even if it would be no better example
	reader   *reach.Reader
	allows   pattern.Set // the reader's patterns that allow
	active   []*reading
	matches  []*pattern.Pattern // the RFC's patterns that match the path
	matched  string             // that path, respelled
	scratch  []*pattern.Pattern
}

// A Result holds at most one example of each kind for each library.
type Result struct {
	Examples []Example
	Cut      bool // the budget of steps ended first
}

// Find searches a file in every library.
func Find(subject Subject) Result {
	s := search{Subject: subject, budget: pattern.NewBudget(steps), traits: make([]library.Traits, len(subject.Rules))}
	for i := range s.Rules {
		s.traits[i] = library.TraitsOf(s.Rules[i].Value)
	}
	source := library.NewSource(s.Body, s.Text, s.Lines)
	s.readings = make([]reading, len(library.All))
	for i, l := range library.All {
		s.readings[i] = newReading(l.Read(source), len(s.Rules))
	}
	result := Result{Cut: !s.askEveryCaller()}
	for i := range s.readings {
		result.Examples = s.readings[i].appendExamples(result.Examples, i)
	}
	return result
}

// askEveryCaller asks as the wildcard first, and then as each token of the file.
func (s *search) askEveryCaller() (complete bool) {
	wildcard := s.Report.ReaderOf(parse.Wildcard)
	if wildcard == nil {
		wildcard = &reach.Reader{Tokens: []string{parse.Wildcard}, Set: s.Merge(nil)}
	}
	names := s.longNames()
	complete = true
	askTokensOf := func(reader *reach.Reader) {
		if complete = complete && reader.Set != nil; reader.Set == nil {
			return
		}
		s.turnTo(reader)
		for _, token := range reader.Tokens {
			ai, known := s.Crawlers.IsAI[token]
			c := caller{token: token, name: token, known: known, ai: ai, named: true}
			if name := names[token]; name != "" {
				c.name = name
			}
			s.ask(c)
		}
	}
	askTokensOf(wildcard)
	if wildcard.Class == reach.Blocked { // then one AI crawler stands for all that the file does not name
		if at := slices.IndexFunc(s.Crawlers.AI, func(token string) bool { return s.Report.ReaderOf(token) == nil }); at >= 0 {
			s.ask(caller{token: s.Crawlers.AI[at], name: s.Crawlers.AI[at], known: true, ai: true})
		}
	}
	for _, reader := range s.Report.Readers {
		if reader != wildcard {
			askTokensOf(reader)
		}
	}
	return complete && !s.budget.Spent()
}

// longNames gives, by token, the names that go on with more than a version or a star, as
// "Offline Explorer" and "Y!J-WSC" do. Such a crawler would not call itself by the token.
func (s *search) longNames() (names map[string]string) {
	for _, a := range s.Agents {
		rest := a.Value[min(len(a.Token), len(a.Value)):]
		if rest == "" || (rest[0] == '/' || rest[0] == '*') && !strings.Contains(rest, " ") {
			continue
		}
		if _, known := s.Crawlers.IsAI[a.Token]; !known && names[a.Token] == "" {
			if names == nil {
				names = map[string]string{}
			}
			names[a.Token] = a.Value
		}
	}
	return names
}

func (s *search) turnTo(reader *reach.Reader) {
	s.reader, s.allows = reader, pattern.Set{Patterns: appendAllows(s.allows.Patterns[:0], reader.Set.Patterns)}
	s.matched = ""
	for i := range s.readings {
		s.readings[i].compared = s.readings[i].compared[:0]
	}
}

func appendAllows(allows, patterns []pattern.Pattern) []pattern.Pattern {
	for i := range patterns {
		if patterns[i].Rank.Allows() {
			allows = append(allows, patterns[i])
		}
	}
	return allows
}

// ask compares a caller's policies, in those libraries that give it rules which have not been compared with the reader's.
func (s *search) ask(c caller) {
	c.class = s.reader.Class
	s.caller, s.active = c, s.active[:0]
	blockedAI := c.ai && c.class == reach.Blocked
	for i := range s.readings {
		r := &s.readings[i]
		if r.Failure.Line != 0 || s.budget.Spent() || !blockedAI && !r.wants(Fetches, &c) && !r.wants(StaysOut, &c) {
			continue
		}
		r.names = r.Choose(r.names, c.name, s.budget)
		if r.isNew(c, blockedAI, s.budget) {
			r.load(s)
			s.active = append(s.active, r)
		}
	}
	if len(s.active) == 0 || s.budget.Spent() {
		return
	}
	s.tryPaths()
	if blockedAI {
		s.findLostBlocks()
	}
}
