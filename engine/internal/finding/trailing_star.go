package finding

import "strings"

func init() {
	register(Check{
		Code:    "trailing_star",
		Class:   information,
		Summary: "A pattern ends in *",
		Source:  googleSpec,
		anyOf:   "*",
		rule:    trailingStar,
	})
}

func trailingStar(f *File, r *rule) note {
	bare := strings.TrimRight(r.Value, "*")
	var n note
	switch {
	case bare == r.Value:
		return n
	case strings.HasSuffix(bare, "$"):
		return say("A last * matches nothing more, but it keeps the $ before it from marking the end. Remove it if the path should end there.")
	case bare == "":
		n, bare = say("A star alone matches every path, as / does."), "/"
	default:
		n = say("A last * matches nothing more, since every pattern is a prefix. It only adds to the length by which the rule outranks others.")
	}
	return n.with(f.respelling(r, strings.TrimRight(bare, " \t")))
}
