package reach

import (
	"github.com/robotscensus/robotscensus/engine/internal/parse"
	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

// Reader is the tokens that read exactly the same groups, and so share one policy and one proof.
type Reader struct {
	Tokens         []string // in the order of the file
	Groups         []int32
	Set            *pattern.Set // nil if the budget ended before it could be merged
	Class          Class
	HomeAllowed    bool
	UsuallyAllowed bool // the verdict on a path that no rule singles out
}

// StepsPerPattern is the charge for merging and indexing one pattern of a policy.
const StepsPerPattern = 500

// gatherReaders fills in the report's tokens and readers.
func (r *Report) gatherReaders(file *parse.File, budget *pattern.Budget) {
	tokens, groups := file.GroupsByToken()
	r.Tokens, r.readerOf = tokens, make(map[string]*Reader, len(tokens))
	home := homeRanks(file)
	byGroups := map[string]*Reader{}
	var key []byte
	for _, token := range tokens {
		key = parse.AppendKey(key[:0], groups[token])
		reader := byGroups[string(key)]
		if reader == nil {
			reader = &Reader{Groups: groups[token]}
			winner := pattern.NoMatch
			for _, g := range reader.Groups {
				winner = max(winner, home[g])
			}
			reader.HomeAllowed = winner.Allows()
			if budget.Spend(StepsPerPattern * file.Size(reader.Groups)) {
				reader.Set = file.Merge(reader.Groups)
			}
			byGroups[string(key)] = reader
			r.Readers = append(r.Readers, reader)
		}
		// Most crawlers read the wildcard's policy, so it is built whatever the budget.
		if token == parse.Wildcard && reader.Set == nil {
			reader.Set = file.Merge(reader.Groups)
		}
		reader.Tokens = append(reader.Tokens, token)
		r.readerOf[token] = reader
	}
}

// homeRanks gives the rank that wins on "/" in each group, from which the
// verdict of any policy follows without merging it.
func homeRanks(file *parse.File) []pattern.Rank {
	ranks := make([]pattern.Rank, len(file.Groups))
	for g := range ranks {
		ranks[g] = pattern.NoMatch
		patterns := file.PatternsOf(int32(g))
		for i := range patterns {
			if p := &patterns[i]; len(p.Prefix()) <= 1 && p.Rank > ranks[g] && p.Matches("/") {
				ranks[g] = p.Rank
			}
		}
	}
	return ranks
}
