package figures

import (
	"strconv"

	"github.com/robotscensus/robotscensus/engine"
)

// LibraryMeasures are shown by the figure Libraries.
var LibraryMeasures = MeasureSet{Name: "library-measures", IDs: withPrefix("library:")}

// These end the IDs of those files of another measure that show it only on some kind of path.
const (
	oddPath   = "_odd_path"
	bareQuery = "_bare_query" // one kind of odd path
)

// LibraryMeasure is the ID of the files on which a library departs in a direction.
func LibraryMeasure(d engine.Dialect, direction engine.Direction) string {
	return "library:" + d.String() + ":" + string(direction)
}

// Libraries counts, for each crawler library, the files on which it departs from RFC 9309 in each direction.
func (s Scope) Libraries() Figure {
	has := func(suffix string) string { return "measures ? ('library:' || dialect || ':" + suffix + "')" }
	in := func(direction engine.Direction, heading string) Column {
		return count(string(direction), heading, has(string(direction))).of("files")
	}
	without := func(direction engine.Direction, paths, name, heading string) Column {
		c := in(direction, heading)
		c.sql, c.Name = c.sql+"\n                AND NOT "+has(c.Name+paths), c.Name+name
		return c
	}
	const fetches, staysOut = engine.DirectionFetches, engine.DirectionStaysOut
	f := s.figure("libraries", s.byMeasures(), key("library", "Library", "library"), count("files", "Files", ""),
		without(fetches, oddPath, "_ordinary", "Fetches an ordinary path that the RFC closes"),
		without(fetches, bareQuery, "_otherwise", "Any path but a bare ?"), in(fetches, "Any path"),
		without(staysOut, oddPath, "_ordinary", "Stays out of an ordinary path that it opens"),
		without(staysOut, bareQuery, "_otherwise", "Any path but a bare ?"), in(staysOut, "Any path"),
		in(engine.DirectionFails, "Fails"), in(engine.DirectionLosesBlock, "Loses an AI block"))
	var rows [][]string
	for i, d := range engine.Libraries() {
		rows = append(rows, []string{strconv.Itoa(i + 1), literal(d.String()), literal(d.Title())})
	}
	f.from, f.orderBy = "by_measures, "+values(rows, "l (place, dialect, library)"), "min(place)"
	return f
}

// LibraryCauses counts the files by the cause of their example. One that needs an odd path is left out.
func (s Scope) LibraryCauses() Figure {
	in := func(direction engine.Direction, heading string) Column {
		return count(string(direction), heading, "direction = "+literal(string(direction)))
	}
	f := s.figure("library-causes", s.byBody(), key("dialect", "Library", `dialect COLLATE "C"`), key("because", "Because", "because"),
		in(engine.DirectionFetches, "Fetches"), in(engine.DirectionStaysOut, "Stays out"),
		in(engine.DirectionFails, "Fails"), in(engine.DirectionLosesBlock, "Loses an AI block"))
	var rows [][]string
	for _, cause := range engine.Causes() {
		rows = append(rows, []string{literal(string(cause)), literal(cause.Explanation())})
	}
	f.from = "by_body JOIN (SELECT * FROM library_disagreements WHERE crawl = " + literal(s.Crawl.Name) + ") d USING (origin)\nJOIN " +
		values(rows, "c (cause, because)") + " USING (cause)"
	f.where, f.orderBy = "NOT odd_path", "1, sum(origins) DESC, min(cause)"
	return f
}
