package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/terms"
)

// Site is all that one origin states. Once everything is added, it is safe for concurrent use.
type Site struct {
	files    []file // robots.txt, and those that are written like it
	lists    []list
	answers  [][]Statement       // each of one answer and one signal
	licences map[string]*licence // by the value of the License lines that name them
}

type file struct {
	url string
	*terms.File
}

// A list is statements that hold for every crawler.
type list struct {
	table      *terms.Table
	statements []Statement
}

// NewSite starts a site from its robots.txt, which may be nil.
func NewSite(robotsURL string, robots *Robots) *Site {
	s := &Site{}
	s.AddFile(robotsURL, robots)
	return s
}

// AddFile adds a file that has groups.
func (s *Site) AddFile(url string, f *terms.File) {
	if f != nil && (len(f.Lines) > 0 || f.Notice != nil) {
		s.files = append(s.files, file{url, f})
	}
}

// Add adds statements of one signal for every crawler. The longest matching pattern decides among them.
func (s *Site) Add(statements ...Statement) {
	if len(statements) > 0 {
		s.lists = append(s.lists, list{terms.LongestMatch(statements), statements})
	}
}

// AddInSequence is Add for statements of which the first that matches decides.
func (s *Site) AddInSequence(statements ...Statement) {
	if len(statements) > 0 {
		table, counted := terms.FirstMatch(statements)
		s.lists = append(s.lists, list{table, counted})
	}
}

// isEmpty is a quick test that every verdict is Unstated. Some sites that fail it state nothing either.
func (s *Site) isEmpty() bool { return len(s.files)+len(s.lists)+len(s.answers) == 0 }

// These bound what a hostile site can have stored. Verdicts rest on all of its statements.
const (
	maxListed    = 2000 // for each signal
	maxTextBytes = 1000
)

// Statements lists what the site states, by signal, source and line. A line in a
// group is listed for each of its tokens, and as unclear for each token that misses it.
// All text is UTF-8 without NUL.
func (s *Site) Statements() []Statement {
	var all []Statement
	var seen [maxSignals]int
	add := func(source string, statements ...Statement) {
		for _, statement := range statements {
			if n := &seen[placeOf(statement.Signal)]; statement.Verdict != Unstated && *n < maxListed {
				*n++
				all = append(all, presentable(statement, source))
			}
		}
	}
	for _, l := range s.lists {
		add("", l.statements...)
	}
	for _, statements := range s.answers {
		add("", statements...)
	}
	for _, f := range s.files {
		if f.Notice != nil {
			add(f.url, *f.Notice)
		}
		licencesListed := 0
		for r := range f.AllReadings() {
			add(f.url, r.Statements()...)
			for _, l := range s.licensed(r) {
				if licencesListed < 10*maxListed {
					licencesListed += len(l.statements)
					add("", l.as(r.Agent, r.Missed)...)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Statement) int {
		return cmp.Or(placeOf(a.Signal)-placeOf(b.Signal), strings.Compare(a.Source, b.Source), a.Line-b.Line)
	})
	listed := map[Statement]bool{} // robots.txt and the home page may name the same licence
	return slices.DeleteFunc(all, func(statement Statement) bool {
		repeated := listed[statement]
		listed[statement] = true
		return repeated
	})
}

func presentable(s Statement, source string) Statement {
	s.Source = cmp.Or(s.Source, source)
	for _, text := range []*string{&s.Text, &s.Pattern, &s.Agent} {
		if len(*text) > maxTextBytes {
			*text = strings.ToValidUTF8((*text)[:maxTextBytes], "") + "…"
		}
		*text = strings.ReplaceAll(strings.ToValidUTF8(*text, "\uFFFD"), "\x00", "\uFFFD")
	}
	return s
}
