package finding

import "strings"

func init() {
	register(Check{
		Code:    "dollar_in_middle",
		Class:   likelyMistake,
		Summary: "A $ stands before the end of a pattern, where it is no anchor",
		Source:  rfcSpecial,
		anyOf:   "$",
		rule:    dollarInMiddle,
	})
}

func dollarInMiddle(_ *File, r *rule) note {
	value := r.Value
	inQuery := false
	for i := range len(value) - 1 {
		inQuery = inQuery || value[i] == '?'
		if value[i] == '$' && !isPartOfName(value[:i], value[i+1:], inQuery) {
			return say("A $ marks the end of the path only as a pattern's last character; here it must be in the URL. Move it to the end, or write %24 for a dollar sign.")
		}
	}
	return note{}
}

// isPartOfName recognises the dollar signs that real URLs hold: "/$File/",
// "?$filter=", a price, and the "${id}" or "$(this)" of a script that went wrong.
func isPartOfName(before, after string, inQuery bool) bool {
	if isLetter(after[0]) {
		return inQuery || strings.HasSuffix(before, "/") || strings.HasSuffix(before, "*")
	}
	return isDigit(after[0]) || after[0] == '{' || after[0] == '(' || hasPrefixFold(after, "%7B")
}
