// Package compare finds where two files give different verdicts, or proves that they give none.
package compare

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
	"github.com/robotscensus/robotscensus/engine/internal/reach"
)

// Steps is the usual budget of a comparison. No one search may use more than a quarter of it.
const Steps = 2_000_000_000

// Change is a path whose verdict has changed, as the ordinary matcher confirms.
type Change struct {
	Token, Path string
	Old, New    pattern.Winner
}

// Files compares two files of one dialect, for the wildcard and every token
// that either names. Any other crawler reads what the wildcard does.
func Files(old, updated *parse.File, steps int) (changes []Change, undecided []string) {
	c := newComparison(old, updated, steps)
	results := map[string]result{}
	for token, readings := range c.differing {
		r, known := results[readings.place()]
		if !known {
			r = c.policies(readings)
			results[readings.place()] = r
		}
		for _, change := range r.changes {
			change.Token = token
			changes = append(changes, change)
		}
		if r.undecided {
			undecided = append(undecided, token)
		}
	}
	return changes, undecided
}

// side is one of the two files.
type side struct {
	*parse.File
	tokens   []string
	groups   map[string][]int32
	ids      []int32 // of each group; the same, on either side, for groups with the same patterns
	wildcard reading
}

// reading is the groups that a token reads, with keys for which they are and for what they hold.
type reading struct {
	groups         []int32
	place, content string
}

func sideOf(file *parse.File, ids map[string]int32) *side {
	s := &side{File: file, ids: make([]int32, len(file.Groups))}
	s.tokens, s.groups = file.GroupsByToken()
	for g := range s.ids {
		key := contentOf(file.PatternsOf(int32(g)))
		if _, known := ids[key]; !known {
			ids[key] = int32(len(ids))
		}
		s.ids[g] = ids[key]
	}
	s.wildcard = s.read(s.groups[parse.Wildcard])
	return s
}

func (s *side) readingOf(token string) reading {
	if groups := s.groups[token]; groups != nil {
		return s.read(groups)
	}
	return s.wildcard
}

func (s *side) read(groups []int32) reading {
	ids := make([]int32, len(groups))
	for i, g := range groups {
		ids[i] = s.ids[g]
	}
	slices.Sort(ids)
	return reading{groups, string(parse.AppendKey(nil, groups)), string(parse.AppendKey(nil, slices.Compact(ids)))}
}

// contentOf is the same for two lists exactly if they hold the same patterns, in any order and however often.
func contentOf(patterns []pattern.Pattern) string {
	texts := make([]string, len(patterns))
	for i := range patterns {
		p := &patterns[i]
		text := append(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(p.Rank)), uint64(len(p.Text))), p.Text...)
		end := byte('*')
		if p.Anchored {
			end = '$'
		}
		texts[i] = string(append(text, end))
	}
	slices.Sort(texts)
	var content []byte
	for _, text := range slices.Compact(texts) {
		content = append(content, text...)
	}
	return string(content)
}

type comparison struct {
	old, updated *side
	budget       *pattern.Budget
	searchSteps  int
}

func newComparison(old, updated *parse.File, steps int) *comparison {
	ids := map[string]int32{}
	return &comparison{sideOf(old, ids), sideOf(updated, ids), pattern.NewBudget(steps), steps / 4}
}

// readings is what one token reads in each file.
type readings struct{ before, after reading }

func (r readings) place() string { return r.before.place + r.after.place }

// differing yields each token, the wildcard first, whose groups hold other patterns than they did.
func (c *comparison) differing(yield func(string, readings) bool) {
	seen := map[string]bool{}
	for _, token := range slices.Concat([]string{parse.Wildcard}, c.old.tokens, c.updated.tokens) {
		if seen[token] {
			continue
		}
		seen[token] = true
		r := readings{c.old.readingOf(token), c.updated.readingOf(token)}
		if r.before.content != r.after.content && !yield(token, r) {
			return
		}
	}
}

// merge builds both policies, if the budget can pay for them.
func (c *comparison) merge(r readings) (old, updated policy, ok bool) {
	before, after := r.before.groups, r.after.groups
	if c.budget.Spent() || !c.budget.Spend(2*reach.StepsPerPattern*(len(before)+len(after)+c.old.Size(before)+c.updated.Size(after))) {
		return old, updated, false
	}
	return policy{c.old.Merge(before), c.old.Rules}, policy{c.updated.Merge(after), c.updated.Rules}, true
}

type result struct {
	changes   []Change
	undecided bool
}

type policy struct {
	*pattern.Set
	rules []parse.Rule
}

func (c *comparison) policies(read readings) (r result) {
	old, updated, ok := c.merge(read)
	if !ok {
		return result{undecided: true}
	}
	oldContent, newContent := contentOf(old.Patterns), contentOf(updated.Patterns)
	if oldContent == newContent {
		return r
	}
	c.budget.Spend(8 * (len(oldContent) + len(newContent)))
	for _, pair := range [...][2]policy{{old, updated}, {updated, old}} {
		allowing, disallowing := pair[0], pair[1]
		path, answer := "", reach.Found
		c.budget.Within(c.searchSteps, func() {
			if path = cmp.Or(c.plainPath(disallowing, pair), c.plainPath(allowing, pair)); path == "" {
				path, answer = reach.Opened(allowing.Set, disallowing.Set, c.budget)
			}
		})
		switch {
		case answer == reach.None:
		case answer == reach.Found && allowing.Decide(path).Rank.Allows() && !disallowing.Decide(path).Rank.Allows():
			r.changes = append(r.changes, Change{Path: path, Old: old.Decide(path), New: updated.Decide(path)})
		default:
			r.undecided = true
		}
	}
	return r
}

// plainPath looks among the own paths of a policy's rules for one that the first
// of a pair allows and the second does not. It reads better than what a search makes up.
func (c *comparison) plainPath(from policy, pair [2]policy) string {
	for rule := range from.Rules() {
		path := suggestedPath(from.rules[rule[0].Rule].Value)
		if path == "" {
			continue
		}
		spelled := from.Spelling.Path(path)
		allows := func(p policy) bool { return p.Index().Best(spelled, pattern.NoRule, c.budget).Rank.Allows() }
		found := !from.Spelling.Exempt(spelled) && allows(pair[0]) && !allows(pair[1])
		if c.budget.Spent() {
			break
		}
		if found {
			return path
		}
	}
	return ""
}

// suggestedPath is a rule's own path as a crawler would ask for it, or "" if it has none.
func suggestedPath(value string) string {
	own, ok := pattern.OwnPath(strings.ReplaceAll(value, "/*/", "/x/"))
	if !ok {
		return ""
	}
	return pattern.Normal.Unspell(pattern.Normal.Path(own))
}
