package importer

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/input"
)

// An Entry is one origin's saved file, as a 200 answer.
type Entry struct {
	Host    string // with its port, and with its scheme if that is http
	Capture *capture.Capture
}

// Bodies yields each origin's saved file in a folder, a tar or a zip once, and
// gives every other file to passed, which may be nil. Of several for one origin
// it picks as an import does, and so holds them all in memory. An error names path.
func Bodies(path string, passed func(name, why string)) iter.Seq2[Entry, error] {
	if passed == nil {
		passed = func(string, string) {}
	}
	return func(yield func(Entry, error) bool) {
		entries, err := latestBodies(path, passed)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for _, entry := range entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

func latestBodies(path string, passed func(name, why string)) (entries []Entry, err error) {
	f, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	places := map[string]int{}
	r := &Reader{Path: path, Passed: passed, Answer: func(c *capture.Capture) error {
		place, repeated := places[c.Origin]
		if !repeated {
			places[c.Origin], entries = len(entries), append(entries, Entry{strings.TrimPrefix(c.Origin, "https://"), c})
			return nil
		}
		kept := &entries[place]
		var byPath int
		if !c.PathDate.IsZero() && !kept.Capture.PathDate.IsZero() {
			byPath = c.PathDate.Compare(kept.Capture.PathDate)
		}
		if cmp.Or(c.FetchedAt.Compare(kept.Capture.FetchedAt), byPath, strings.Compare(c.FileName, kept.Capture.FileName)) >= 0 {
			c, kept.Capture = kept.Capture, c
		}
		passed(c.FileName, whyOverruled(kept.Capture.FileName, c.Origin))
		return nil
	}}
	r.Damaged = func(file string, damage error) { passed(strings.TrimPrefix(file, f.Name+": "), damage.Error()) }
	found, err := r.survey(f)
	if err == nil {
		found.answers = true // WARC files and tables are passed over.
		err = r.readSurveyed(f, found)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return entries, nil
}

// whyOverruled is why a saved file is passed over for another.
func whyOverruled(winner, origin string) string {
	return fmt.Sprintf("%q is also for %s, and is used instead", winner, strings.TrimPrefix(origin, "https://"))
}
