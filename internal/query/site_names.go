package query

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/robotscensus/robotscensus/internal/store"
)

// This file keeps the user's own words, such as the values of a label, from naming a site in a report without examples.

// WithoutExamples is the scope for a report that names no site. It fails if the report's SQL would have to name one.
func (s Scope) WithoutExamples(ctx context.Context, snapshot *store.Snapshot) (_ Scope, err error) {
	s.NoExamples, s.aliases = true, map[string]string{}
	if s.domains, err = snapshot.Domains(ctx, s.Crawl); err != nil {
		return s, err
	}
	repeated := []string{s.Crawl.Name, s.Crawl.Series, s.By, s.Weight}
	for _, filter := range s.Where {
		repeated = append(append(repeated, filter.Label), filter.Values...)
	}
	if at := slices.IndexFunc(repeated, s.Withholds); at >= 0 {
		return s, fmt.Errorf("a report without examples names no site, but it would have to repeat %q: use a crawl, label or condition of another name", repeated[at])
	}
	values, err := store.Collect[struct{ Value string }](ctx, snapshot,
		`SELECT DISTINCT value COLLATE "C" FROM (`+s.Values().origins[0].SQL+`) selected WHERE value IS NOT NULL ORDER BY 1`)
	for _, row := range values {
		if s.Withholds(row.Value) {
			s.aliases[row.Value] = fmt.Sprintf("(group %d, named after a site)", len(s.aliases)+1)
		}
	}
	return s, err
}

// Alias is the name that a value of the breakdown goes by.
func (s Scope) Alias(value string) string {
	if alias, withheld := s.aliases[value]; withheld {
		return alias
	}
	return value
}

// AliasSQL is Alias for a column of SQL.
func (s Scope) AliasSQL(column string) string {
	if len(s.aliases) == 0 {
		return column
	}
	aliases, _ := json.Marshal(s.aliases) // strings always encode
	return fmt.Sprintf("coalesce(%s::jsonb ->> %s, %[2]s)", Literal(string(aliases)), column)
}

var hostLike = regexp.MustCompile(`[\pL\pM\pN.-]+|\[[0-9a-f:.]+\]`)

// Withholds reports whether a text must be kept out of the report: it has no
// examples, and the text holds a domain of the crawl, or ends a word as any host would.
func (s Scope) Withholds(text string) bool {
	return s.NoExamples && slices.ContainsFunc(hostLike.FindAllString(strings.ToLower(text), -1), s.namesSite)
}

func (s Scope) namesSite(word string) bool {
	word = strings.Trim(word, ".-")
	if suffix, icann := publicsuffix.PublicSuffix(asHost(word)); icann && suffix != asHost(word) {
		return true
	}
	if s.domains[word] || s.domains[strings.Trim(word, "[]")] {
		return true
	}
	// A domain may stand within the word, as in top-news.example-2025.csv.
	const longestHost = 253
	isEdge := func(i int) bool { return i < 0 || i == len(word) || word[i] == '.' || word[i] == '-' }
	for start := range len(word) {
		for end := start + 1; isEdge(start-1) && end <= min(len(word), start+longestHost); end++ {
			if isEdge(end) && strings.Contains(word[start:end], ".") && s.domains[asHost(word[start:end])] {
				return true
			}
		}
	}
	return false
}

// asHost spells a name as the crawl does, in punycode.
func asHost(name string) string {
	host, _ := idna.Lookup.ToASCII(name) // of a name that is no host, it gives what it can
	return host
}
