package finding

import (
	"cmp"
	"slices"
	"strings"
)

// A Crawler is a row of the agents table.
type Crawler struct {
	Token, Name  string
	AI, Retired  bool
	SearchEngine bool // it feeds an index of pages, and no model
	Successor    string
}

// An Agent is a User-agent line. Its token is "*" for the wildcard, and "" if
// it names nobody.
type Agent struct {
	Line         int
	Value, Token string
	Raw          string // the whole line, where it is at hand
}

// renamed gives the line with another value.
func (a Agent) renamed(value string) string {
	return withValue(readLine(cmp.Or(a.Raw, keyUserAgent+": "+a.Value)), value)
}

// A Table is the known crawlers, indexed for the checks of tokens.
type Table struct {
	byToken map[string]*Crawler
	// byLetters holds the current AI crawlers by the length of their letters.
	byLetters [maxLetters + 2][]lettered
}

type lettered struct {
	letters []byte
	*Crawler
}

// maxLetters bounds the names that are compared for a near miss.
const maxLetters = 40

// NewTable indexes crawlers. Of two with one token, the later counts.
func NewTable(crawlers []Crawler) *Table {
	t := &Table{byToken: make(map[string]*Crawler, len(crawlers))}
	for _, c := range slices.Backward(crawlers) {
		if t.byToken[c.Token] != nil {
			continue
		}
		if !strings.EqualFold(c.Name, c.Token) { // messages tell users to write the name
			c.Name = c.Token
		}
		t.byToken[c.Token] = &c
		if letters := appendLetters(nil, c.Token); c.AI && !c.Retired && len(letters) <= maxLetters {
			t.byLetters[len(letters)] = append(t.byLetters[len(letters)], lettered{letters, &c})
		}
	}
	return t
}

// appendLetters appends the letters and digits of a name, in lower case, up to
// its version or comment. It stops once they number more than maxLetters.
func appendLetters(letters []byte, name string) []byte {
	for i := 0; i < len(name) && len(letters) <= maxLetters; i++ {
		switch c := name[i]; {
		case c == '/' || c == '(':
			return letters
		case isLetter(c) || isDigit(c):
			letters = append(letters, lower(c))
		}
	}
	return letters
}

// A naming is the User-agent lines of one file, beside the table.
type naming struct {
	*Table
	agents []Agent

	// These are made when first needed.
	named        map[string]bool
	withWildcard map[int]bool
}

func (n *naming) names(token string) bool {
	if n.named == nil {
		n.named = make(map[string]bool, len(n.agents))
		for _, a := range n.agents {
			n.named[a.Token] = true
		}
	}
	return n.named[token]
}

// InTokens runs the checks that need the agents table on one file's agents.
func InTokens(t *Table, agents []Agent) []Finding {
	var found []Finding
	n := naming{Table: t, agents: agents}
	for _, c := range checks {
		if c.token == nil {
			continue
		}
		for _, a := range agents {
			if a.Token == "*" {
				continue
			}
			if noted := c.token(&n, a); noted.fact != "" {
				found = append(found, Finding{Line: a.Line, Check: c, note: noted})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return a.Line - b.Line })
	return found
}

// InTokensOf is InTokens for a file at hand, whose platforms it knows.
func InTokensOf(f *File) []Finding {
	agents := make([]Agent, len(f.Agents))
	for i, a := range f.Agents {
		agents[i] = Agent{int(a.Line), a.Value, a.Token, f.line(a.Line).Raw}
	}
	found := InTokens(f.Known, agents)
	f.markPlatforms(found)
	return found
}
