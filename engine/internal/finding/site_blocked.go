package finding

import "github.com/robotscensus/robotscensus/engine/internal/parse"

func init() {
	register(Check{
		Code:    "site_blocked",
		Class:   likelyMistake,
		Summary: "The whole site is blocked for *",
		Source:  googleSpec,
		file:    siteBlocked,
	})
}

func siteBlocked(f *File) {
	if f.blocks(parse.Wildcard) {
		f.add(f.closingLine(parse.Wildcard), f.closedToAll("The whole site is blocked for every crawler that the file does not name."))
	}
}
