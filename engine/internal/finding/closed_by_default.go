package finding

import "github.com/robotscensus/robotscensus/engine/internal/parse"

func init() {
	register(Check{
		Code:    "closed_by_default",
		Class:   likelyMistake,
		Summary: "The site is closed to *, but for the paths that Allow rules single out",
		Source:  googleSpec,
		file:    closedByDefault,
	})
}

func closedByDefault(f *File) {
	if f.closes(parse.Wildcard) && !f.blocks(parse.Wildcard) {
		f.add(f.closingLine(parse.Wildcard), f.closedToAll("The site is closed by default: a crawler that the file does not name may fetch only what an Allow singles out."))
	}
}
