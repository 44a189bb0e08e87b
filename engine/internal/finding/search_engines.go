package finding

import "strings"

const (
	googlebot = "googlebot"
	bingbot   = "bingbot"
)

// isMainEngine reports whether nearly every site wants a search engine. The
// others serve one country, and many sites elsewhere block them on purpose.
func isMainEngine(token string) bool {
	return token == googlebot || token == bingbot || token == "duckduckbot"
}

func (t *Table) isSearchEngine(token string) bool {
	c := t.byToken[token]
	return c != nil && c.SearchEngine
}

// nameOf gives a token as its operator spells it.
func (t *Table) nameOf(token string) string {
	if c := t.byToken[token]; c != nil {
		return c.Name
	}
	return token
}

// closingLine gives the line of the Disallow that decides a path which no rule singles out.
func (f *File) closingLine(token string) int {
	for _, group := range f.groupsOf(token) {
		for _, r := range f.rulesOf(group) {
			if !r.Allow && matchesAll(strings.Replace(r.Value, "*$", "*", 1)) {
				return int(r.Line)
			}
		}
	}
	return f.GroupLine(f.groupsOf(token)[0])
}

// closedToAll words a block of * by which search engines the file lets in by name.
func (f *File) closedToAll(fact string) note {
	// To remove a group's only rule would give it those of the next group.
	const unlessMeant = ` Unless that is meant, narrow this rule, or write an empty "Disallow:" in its place.`
	var admitted []string
	for _, token := range f.Report.Tokens {
		if f.Known.isSearchEngine(token) && !f.closes(token) && len(admitted) < 6 {
			admitted = append(admitted, f.Known.nameOf(token))
		}
	}
	switch names := strings.Join(admitted, ", "); {
	case f.names(googlebot) && !f.closes(googlebot):
		return say(fact + " It admits search engines by name (" + names + ").").harmlessIf(true)
	case admitted != nil:
		return say(fact + " It admits " + names + " by name, but not Googlebot." + unlessMeant)
	}
	return say(fact + " That shuts out the search engines too." + unlessMeant)
}
