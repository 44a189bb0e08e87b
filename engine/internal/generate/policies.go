package generate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/draft"
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
	"github.com/robotscensus/robotscensus/engine/internal/scan"
	"github.com/robotscensus/robotscensus/engine/terms"
)

// existing is the file that the wishes are worked into. It may be empty.
type existing struct {
	*parse.File
	report *reach.Report
	lines  []draft.Line
	terms  *terms.File
}

func (e existing) names(token string) bool { return e.report.ReaderOf(token) != nil }

// blocks reports whether the token's own groups block the whole site.
func (e existing) blocks(token string) bool {
	return e.names(token) && e.report.ReaderOf(token).Class == reach.Blocked
}

// rulesOf lists the rules of the token's own groups that can match a path.
func (e existing) rulesOf(token string) (rules []rule) {
	if !e.names(token) {
		return nil
	}
	for _, g := range e.report.ReaderOf(token).Groups {
		for _, r := range e.Rules[e.Groups[g].Rules.Start:e.Groups[g].Rules.End] {
			if r.Value[0] == '/' || r.Value[0] == '*' {
				rules = append(rules, rule{r.Allow, r.Value})
			}
		}
	}
	return rules
}

// groupEnd is the number of a group's last line.
func (e existing) groupEnd(g int32) int {
	if int(g)+1 < len(e.Groups) {
		return e.GroupLine(g+1) - 1
	}
	return len(e.lines)
}

// recordsOf lists the other records of the token's own groups, such as Crawl-delay.
func (e existing) recordsOf(token string) (records []string) {
	if !e.names(token) {
		return nil
	}
	for _, g := range e.report.ReaderOf(token).Groups {
		for _, line := range e.lines[e.GroupLine(g):e.groupEnd(g)] {
			if line.Kind != scan.Other || slices.ContainsFunc(siteKeys, line.Is) || slices.ContainsFunc(usageKeys, line.Is) {
				continue
			}
			// A misspelt User-agent would bring another crawler into the new group.
			record := scan.Trim(line.Key + ": " + line.Value)
			if len(parse.Body([]byte(record), parse.Google).Agents) == 0 && !slices.Contains(records, record) {
				records = append(records, record)
			}
		}
	}
	return records
}

// speakerFor gives the token whose groups a crawler reads.
func (e existing) speakerFor(token string) string {
	if e.names(token) {
		return token
	}
	return parse.Wildcard
}

// admit gives what a crawler reads, less any block of the whole site. One that
// was shut out altogether is also kept from what is closed to everyone.
func (e existing) admit(token string) (rules []rule, records []string) {
	speaker := e.speakerFor(token)
	rules, records = lifted(e.rulesOf(speaker)), e.recordsOf(speaker)
	if !e.blocks(token) {
		return rules, records
	}
	common := slices.DeleteFunc(lifted(e.rulesOf(parse.Wildcard)), func(r rule) bool {
		return slices.Contains(rules, r) || r.allow && len(rules) > 0 // it could undo a Disallow of the crawler's own
	})
	if len(records) == 0 {
		records = e.recordsOf(parse.Wildcard)
	}
	return append(common, rules...), records
}

// everyPath matches the patterns that match every path, such as /, /* and *.
var everyPath = regexp.MustCompile(`^(\**/|(\**/)?\*+\$?)$`)

func (r rule) closesSite() bool { return !r.allow && everyPath.MatchString(r.value) }

func lifted(rules []rule) []rule { return slices.DeleteFunc(slices.Clone(rules), rule.closesSite) }

// An edit is what is to be written for one token.
type edit struct {
	name, token string
	rules       []rule
	records     []string // those that a fresh group takes over
	fresh       bool     // the rules are all that it is to read; otherwise they add to its groups
}

// edits covers the wildcard, the crawlers of the wishes and those of the existing file.
func (w *Wishes) edits(e existing) ([]edit, error) {
	crawlers, seen := []*crawler{}, map[string]bool{}
	add := func(name, token string) {
		if token == "" || seen[token] {
			return
		}
		seen[token] = true
		c := w.find(token)
		if c == nil {
			c = &crawler{name: name, token: token}
		}
		crawlers = append(crawlers, c)
	}
	add(parse.Wildcard, parse.Wildcard)
	for _, c := range w.crawlers {
		add(c.name, c.token)
	}
	for _, a := range e.Agents {
		add(a.Value[:len(a.Token)], a.Token)
	}
	var edits []edit
	for _, c := range crawlers {
		ed, err := w.editFor(c, crawlers[0], e)
		if err != nil {
			return nil, err
		}
		if ed.fresh {
			ed.records = append(ed.records, e.termsFor(c.token)...)
		}
		if ed.fresh || len(ed.rules) > 0 {
			edits = append(edits, ed)
		}
	}
	return edits, nil
}

func (w *Wishes) editFor(c, wildcard *crawler, e existing) (edit, error) {
	ed := edit{name: c.name, token: c.token, fresh: true}
	blocked := e.blocks(c.token)
	switch {
	case c.stance == Blocked || c.stance == Unchanged && !e.names(c.token) && wildcard.stance == Blocked:
		if c.stance != Blocked || c == wildcard {
			ed.rules = overlay(overlay([]rule{blockAll}, w.shared...), c.own...)
		} else {
			ed.rules = overlay(overlay([]rule{blockAll}, w.sharedWithin(c.own)...), c.own...)
		}
		if e.names(c.token) && (slices.Equal(ed.rules, e.rulesOf(c.token)) || blocked && len(ed.rules) == 1 && ed.rules[0] == blockAll) {
			return edit{}, nil
		}
		if slices.ContainsFunc(ed.rules, func(r rule) bool { return r.allow }) {
			ed.records = e.recordsOf(e.speakerFor(c.token))
		}
	case c.stance == Admitted || !e.names(c.token) && wildcard.stance == Admitted:
		has := e.rulesOf(c.token)
		if e.names(c.token) && !slices.ContainsFunc(has, rule.closesSite) {
			return additions(c, overlay(lifted(w.shared), c.own...), e)
		}
		ed.rules, ed.records = e.admit(c.token)
		ed.rules = overlay(overlay(ed.rules, lifted(w.shared)...), c.own...)
		if e.names(c.token) && slices.Equal(ed.rules, has) {
			return edit{}, nil
		}
	case !e.names(c.token):
		// A named group inherits nothing, so it starts as a copy of the wildcard's.
		ed.rules = overlay(overlay(e.rulesOf(parse.Wildcard), w.shared...), c.own...)
		ed.records = e.recordsOf(parse.Wildcard)
	case blocked && c != wildcard:
		return additions(c, overlay(w.sharedWithin(c.own), c.own...), e)
	default:
		return additions(c, overlay(w.shared, c.own...), e)
	}
	return ed, nil
}

// sharedWithin gives the shared rules that a blocked crawler needs: none unless
// it has an Allow of its own, and no Allow that reaches outside those.
func (w *Wishes) sharedWithin(own []rule) (rules []rule) {
	for _, r := range w.shared {
		if slices.ContainsFunc(own, func(o rule) bool { return o.allow && (!r.allow || strings.HasPrefix(r.value, o.value)) }) {
			rules = append(rules, r)
		}
	}
	return rules
}

// additions leaves out the rules that the crawler has already.
func additions(c *crawler, wanted []rule, e existing) (edit, error) {
	ed := edit{name: c.name, token: c.token}
	if len(wanted) == 0 {
		return ed, nil
	}
	has := e.rulesOf(c.token)
	for _, r := range wanted {
		switch {
		case slices.Contains(has, r.opposite()):
			return ed, fmt.Errorf("%q contradicts %q, which the existing file has for %s; remove that line first", r, r.opposite(), c.name)
		case !slices.Contains(has, r):
			ed.rules = append(ed.rules, r)
		}
	}
	return ed, nil
}

func (w *Wishes) exempt(e existing) (tokens []string) {
	if w.stanceOf(parse.Wildcard) != Blocked {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.report.Tokens), func(token string) bool { return w.find(token) != nil || e.blocks(token) })
}

func (w *Wishes) keptOut(e existing) (tokens []string) {
	if w.stanceOf(parse.Wildcard) == Blocked {
		return nil
	}
	for _, token := range slices.Sorted(slices.Values(e.report.Tokens)) {
		if w.stanceOf(token) == Unchanged && !e.report.ReaderOf(token).UsuallyAllowed && slices.ContainsFunc(e.rulesOf(token), rule.closesSite) {
			tokens = append(tokens, token)
		}
	}
	return tokens
}
