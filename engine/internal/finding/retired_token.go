package finding

import "slices"

func init() {
	register(Check{
		Code:    "retired_token",
		Class:   likelyMistake,
		Summary: "An AI crawler is named by a retired token, and not by its current one",
		Source:  agentsTable,
		token:   retiredToken,
	})
}

// A token that shares its group with * gets the same rules as its successor.
func retiredToken(n *naming, a Agent) note {
	c := n.byToken[a.Token]
	switch {
	case c == nil || !c.Retired || !c.AI || n.standsWithWildcard(a.Line):
		return note{}
	case c.Successor == "":
		return say("The token " + c.Name + " is retired. Name the operator's current crawler instead.")
	case n.names(c.Successor):
		return note{}
	}
	successor := c.Successor
	if known := n.byToken[successor]; known != nil {
		successor = known.Name
	}
	return say("The token " + c.Name + " is retired, and the file does not name its successor.").with(addingBelow(a.Line, keyUserAgent+": "+successor))
}

// standsWithWildcard reports whether only User-agent lines stand between this
// line and one of the wildcard.
func (n *naming) standsWithWildcard(line int) bool {
	if n.withWildcard == nil {
		n.withWildcard = map[int]bool{}
		for rest := n.agents; len(rest) > 0; {
			size := 1
			for size < len(rest) && rest[size].Line == rest[size-1].Line+1 {
				size++
			}
			if slices.ContainsFunc(rest[:size], func(a Agent) bool { return a.Token == "*" }) {
				for _, a := range rest[:size] {
					n.withWildcard[a.Line] = true
				}
			}
			rest = rest[size:]
		}
	}
	return n.withWildcard[line]
}
