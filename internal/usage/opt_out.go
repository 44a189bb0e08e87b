package usage

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/engine/terms"
)

// OptOut sums a site up for figures. Each list is sorted, and is about training unless its name says otherwise.
type OptOut struct {
	// These give each signal's verdict on "/", for a crawler that the site does not name.
	Reserving        []Signal `json:"reserving,omitempty"`
	Permitting       []Signal `json:"permitting,omitempty"`
	ReservingAIInput []Signal `json:"reserving_ai_input,omitempty"`
	ReservingSearch  []Signal `json:"reserving_search,omitempty"`
	// ByName has the other signals that reserve "/", for a training crawler that the site names.
	ByName []Signal `json:"by_name,omitempty"`
	// SomePaths has the signals that reserve some path, but "/" for neither kind of crawler.
	SomePaths []Signal `json:"some_paths,omitempty"`
	// Causes says why any path is unclear for either kind of crawler.
	Causes []terms.Cause `json:"causes,omitempty"`
}

// OptOut looks at a crawler that the site does not name, and at those training crawlers that it does.
func (s *Site) OptOut(known []engine.Agent) (o OptOut) {
	if s.isEmpty() {
		return o
	}
	unnamed := s.For(engine.Agent{})
	with := func(use Use, verdict Verdict) (found []Signal) {
		for _, statement := range unnamed.Decide("/", use).Statements() {
			if statement.Verdict == verdict {
				found = including(found, statement.Signal)
			}
		}
		return found
	}
	o.Reserving, o.Permitting = with(Training, Reserved), with(Training, Permitted)
	o.ReservingAIInput, o.ReservingSearch = with(AIInput, Reserved), with(Search, Reserved)
	policies, tokens := []*Policy{unnamed}, []string{"", "*"}
	for _, agent := range known {
		if agent.Purpose == engine.PurposeTraining && s.names(agent) {
			policies, tokens = append(policies, s.For(agent)), append(tokens, agent.Token, agent.Fallback)
		}
	}
	o.note(policies, "/")
	tried := []string{"/", "/robots.txt"} // which is nobody's content
	for _, statement := range s.Statements() {
		if statement.Use != Training || !statement.Verdict.Refuses() || !slices.Contains(tokens, statement.Agent) || o.has(statement) {
			continue
		}
		if path := pathWithin(statement.Pattern); len(tried) < maxTriedPaths && !slices.Contains(tried, path) {
			o.note(policies, path)
			tried = append(tried, path)
		}
	}
	o.ByName = slices.DeleteFunc(o.ByName, func(signal Signal) bool { return slices.Contains(o.Reserving, signal) })
	o.SomePaths = slices.DeleteFunc(o.SomePaths, func(signal Signal) bool {
		return slices.Contains(o.Reserving, signal) || slices.Contains(o.ByName, signal)
	})
	return o
}

// maxTriedPaths bounds the work on a hostile site. A path is tried only for a signal or cause that no other has shown.
const maxTriedPaths = 32

// has reports whether a refusal would add nothing.
func (o *OptOut) has(s Statement) bool {
	if s.Verdict == Unclear {
		return slices.Contains(o.Causes, s.Cause)
	}
	return slices.Contains(o.ByName, s.Signal) || slices.Contains(o.SomePaths, s.Signal)
}

// note adds what some crawlers are refused on a path.
func (o *OptOut) note(policies []*Policy, path string) {
	for _, p := range policies {
		for _, s := range p.Decide(path, Training).statements {
			switch {
			case s == nil, s.Signal == RobotsTag && !addresses(s):
			case s.Verdict == Reserved && path == "/":
				o.ByName = including(o.ByName, s.Signal)
			case s.Verdict == Reserved:
				o.SomePaths = including(o.SomePaths, s.Signal)
			// A tag on the home page has done its work, though it is unclear for every other URL.
			case s.Verdict == Unclear && (path == "/" || s.Cause != terms.OnOtherURL):
				o.Causes = including(o.Causes, s.Cause)
			}
		}
	}
}

// addresses reports whether the site itself wrote the crawler's name into a tag. A plain noarchive
// has a statement for each crawler whose operator reads it as a reservation, but is far older than AI training.
func addresses(s *Statement) bool { return strings.Contains(strings.ToLower(s.Text), s.Agent) }

// names reports whether a crawler can have another policy than one that the site does not name.
func (s *Site) names(agent engine.Agent) bool {
	return slices.ContainsFunc(s.files, func(f file) bool { return f.Token(agent.Token, agent.Fallback) != "*" }) ||
		slices.ContainsFunc(s.answers, func(statements []Statement) bool {
			return slices.ContainsFunc(statements, func(s Statement) bool { return s.Agent == agent.Token })
		})
}

// pathWithin gives a path that a pattern matches.
func pathWithin(pattern string) string {
	pattern, exact := strings.CutSuffix(pattern, "$")
	path := "/" + strings.TrimPrefix(strings.ReplaceAll(pattern, "*", "x"), "/")
	if exact {
		return path
	}
	return path + "x"
}

func including[T ~string](sorted []T, item T) []T {
	at, found := slices.BinarySearch(sorted, item)
	if found {
		return sorted
	}
	return slices.Insert(sorted, at, item)
}
