package dataset

import "github.com/robotscensus/robotscensus/engine"

// Verdict says whether a crawler may fetch a URL.
type Verdict string

// The verdicts.
const (
	Allow    Verdict = "allow"
	Disallow Verdict = "disallow"
	Unknown  Verdict = "unknown"
)

// A Ground is a verdict with what it rests on. The view verdicts reads these numbers.
type Ground uint8

// The grounds.
const (
	AllowedByName Ground = iota
	AllowedByFallback
	AllowedByWildcard
	NoGroup
	NoFile
	DisallowedByName
	DisallowedByFallback
	DisallowedByWildcard
	NoURL
	NotInCrawl
	NoAnswer
	StrayText
	LibraryError
	groundCount
)

var groundWords = [groundCount]struct {
	verdict Verdict
	via     engine.Via
	reason  string
}{
	AllowedByName:        {Allow, engine.ViaNamed, ""},
	AllowedByFallback:    {Allow, engine.ViaFallback, ""},
	AllowedByWildcard:    {Allow, engine.ViaWildcard, ""},
	NoGroup:              {Allow, engine.ViaNone, ""},
	NoFile:               {Allow, engine.ViaNone, "no_file"},
	DisallowedByName:     {Disallow, engine.ViaNamed, ""},
	DisallowedByFallback: {Disallow, engine.ViaFallback, ""},
	DisallowedByWildcard: {Disallow, engine.ViaWildcard, ""},
	NoURL:                {Unknown, engine.ViaNone, "no_url"},
	NotInCrawl:           {Unknown, engine.ViaNone, "not_in_crawl"},
	NoAnswer:             {Unknown, engine.ViaNone, "no_answer"},
	StrayText:            {Unknown, engine.ViaNone, "stray_text"},
	LibraryError:         {Unknown, engine.ViaNone, "library_error"},
}

// Verdict is the one that follows from the ground.
func (g Ground) Verdict() Verdict { return groundWords[g].verdict }

// Via says which groups were read.
func (g Ground) Via() engine.Via { return groundWords[g].via }

// Reason says why no file was read, which is then so for every crawler. It is "" if one was.
func (g Ground) Reason() string { return groundWords[g].reason }

func (g Ground) disallows() bool { return DisallowedByName <= g && g <= DisallowedByWildcard }

// groundsOf gives the grounds on which a policy allows and disallows.
func groundsOf(via engine.Via) (allowed, disallowed Ground) {
	switch via {
	case engine.ViaNamed:
		return AllowedByName, DisallowedByName
	case engine.ViaFallback:
		return AllowedByFallback, DisallowedByFallback
	case engine.ViaWildcard:
		return AllowedByWildcard, DisallowedByWildcard
	default:
		return NoGroup, NoGroup
	}
}

// overAll is a row's verdict for several crawlers. If one is unknown, all are.
func overAll(grounds []Ground) Verdict {
	for _, g := range grounds {
		if g.disallows() {
			return Disallow
		}
	}
	return grounds[0].Verdict()
}
