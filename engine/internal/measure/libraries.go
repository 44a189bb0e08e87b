package measure

import (
	"github.com/robotscensus/robotscensus/engine/internal/library"
	"github.com/robotscensus/robotscensus/engine/internal/misread"
)

const searchCut = "cut_files:library_search"

// libraryIDs holds, for each library and kind, its measure and those of the files among them that need an odd path, and a bare '?'.
var libraryIDs [len(library.All)][len(misread.KindNames)]struct{ all, odd, bare string }

func init() {
	deeds := [...]string{
		misread.Fetches:    "fetches what RFC 9309 closes",
		misread.StaysOut:   "stays out of what RFC 9309 opens",
		misread.LosesBlock: "loses a whole block of an AI crawler",
		misread.Fails:      "raises an error",
	}
	var measures []Measure
	for i, l := range library.All {
		for kind, deed := range deeds {
			ids, label := &libraryIDs[i][kind], "Files on which "+l.Title+" "+deed
			ids.all = "library:" + l.Name + ":" + misread.KindNames[kind]
			measures = append(measures, Measure{ids.all, label, files, parsed})
			if kind := misread.Kind(kind); kind == misread.Fetches || kind == misread.StaysOut {
				ids.odd, ids.bare = ids.all+"_odd_path", ids.all+"_bare_query"
				measures = append(measures,
					Measure{ids.odd, label + ", seen only on a path that few sites would have", files, parsed},
					Measure{ids.bare, label + ", seen only on a path that ends in a bare ?", files, parsed})
			}
		}
	}
	measures = append(measures, Measure{searchCut, "Files whose search for disagreements with libraries ran out of steps", files, parsed})
	declare(family{order: 95, count: countMisreadings, measures: measures})
}

func countMisreadings(s *Subject, t tally) {
	for _, e := range s.Misreadings.Examples {
		ids := &libraryIDs[e.Library][e.Kind]
		t.add(ids.all, 1)
		t.file(ids.odd, e.OddPath)
		t.file(ids.bare, e.BareQuery)
	}
	t.file(searchCut, s.Misreadings.Cut)
}
