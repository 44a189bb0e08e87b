// Package seeds reads lists of hosts in the forms that people have them, and
// holds the bundled lists.
package seeds

import "github.com/robotscensus/robotscensus/internal/input"

// A Seed is one mention of an origin in a list.
type Seed struct {
	Origin  Origin
	Bare    bool   // no scheme or port was written
	Stratum string // valid UTF-8 without control characters, and never "all"; "" if none
	Rank    int64  // 0 if none
}

// Options say how to read a list. The zero value finds everything by itself.
type Options struct {
	// Column, StratumColumn and RankColumn each give a column's name, in any
	// letter case, or its position, counted from 1.
	Column, StratumColumn, RankColumn string

	// Encoding names the encoding of text with no byte order mark, as browsers
	// do: "windows-1250". Without it, what is not UTF-8 is read as Windows-1252,
	// and Note hears of that if a host or a stratum depends on it.
	Encoding string

	// Quotes is "csv" if quotes in a text table enclose cells, and "none" if they are
	// plain text. Without it, a table that could be read either way is refused.
	Quotes string

	// BadRow, if set, hears of each row that could not be used in full.
	BadRow func(BadRow)

	// Note, if set, hears of what was assumed where a list could be read in
	// another way: its encoding, its column of hosts, or its sheet.
	Note func(string)
}

// A BadRow is a row that could not be used in full. Reading goes on after it.
type BadRow struct {
	List string
	Line int   // counted from 1; 0 for a whole file of an archive
	Err  error // what is wrong with it
	Kept bool  // the row's host was used all the same
}

func (b BadRow) Error() string { return input.Warning{File: b.List, Line: b.Line, Err: b.Err}.Error() }
