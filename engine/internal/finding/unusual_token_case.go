package finding

func init() {
	register(Check{
		Code:    "unusual_token_case",
		Class:   information,
		Summary: "A known token is written in unusual letter case",
		Source:  rfcAgents,
		token:   unusualTokenCase,
	})
}

// Lower case, with or without a first capital, is as usual as the operator's
// own spelling.
func unusualTokenCase(n *naming, a Agent) note {
	c := n.byToken[a.Token]
	if c == nil || len(a.Value) < len(a.Token) || a.Token == "" {
		return note{}
	}
	written := a.Value[:len(a.Token)]
	if written == c.Name || written[1:] == a.Token[1:] {
		return note{}
	}
	fix := rewriting(Tidies, a.Line, a.renamed(c.Name+a.Value[len(written):]))
	return say("Letter case does not matter in a token, but a careless parser may miss " + quote(written) + " for " + c.Name + ".").with(fix)
}
