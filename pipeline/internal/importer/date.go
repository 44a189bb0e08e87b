package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// periods are what an import can be split by, the longest first.
var periods = []string{"year", "month", "day"}

// A date is a moment, and the shortest period that it was written with.
type date struct {
	time.Time
	period string
}

// serves reports whether the date tells which of the periods of a split it is in.
func (d date) serves(split string) error {
	if slices.Index(periods, d.period) < slices.Index(periods, split) {
		return fmt.Errorf("its date tells no %s; use --split %s", split, d.period)
	}
	return nil
}

const (
	yearPattern = `(199[4-9]|20\d\d)` // robots.txt dates from 1994
	// datePattern has groups for the year, month, day, hour, minute and second.
	datePattern = yearPattern + `[-_./]?(0[1-9]|1[0-2])(?:[-_./]?([0-3]\d)(?:[-_t ]?([01]\d|2[0-3])[-_.:]?([0-5]\d)(?:[-_.:]?([0-5]\d)(?:\.?\d{3,6})?)?z?)?)?`
)

var (
	dateInName = regexp.MustCompile(`(?:^|\D)` + datePattern + `(?:\D|$)`)
	yearInName = regexp.MustCompile(`(?:^|[^\da-z])` + yearPattern + `(?:[^\da-z]|$)`)
	// Common Crawl numbers its crawls by the week.
	crawlWeek = regexp.MustCompile(`(cc-main-\d{4})-\d\d`)
)

func mayHoldDate(text string) bool {
	return strings.Contains(text, "20") || strings.Contains(text, "199")
}

// dateIn finds the last date in a path that is in lower case, or else the last
// year. otherYear is one that follows the date and differs from it.
func dateIn(path string) (found date, otherYear int) {
	if found = unixName(path); !found.IsZero() || !mayHoldDate(path) {
		return found, 0
	}
	found, rest := lastDate(dateInName, crawlWeek.ReplaceAllString(path, "$1"))
	switch year, _ := lastDate(yearInName, rest); {
	case found.IsZero():
		return year, 0
	case year.IsZero() || year.Year() == found.Year():
		return found, 0
	default:
		return found, year.Year()
	}
}

// lastDate also gives what follows the date, or all of text if it holds none.
func lastDate(pattern *regexp.Regexp, text string) (found date, after string) {
	for after = text; ; {
		at := pattern.FindStringIndex(text)
		if at == nil {
			return found, after
		}
		if d, ok := dateOfParts(pattern.FindStringSubmatch(text)[1:]); ok {
			found, after = d, text[at[1]:]
		}
		text = text[at[1]:]
	}
}

// datedApart reports whether two paths tell different dates.
func datedApart(a, b string) bool {
	first, _ := dateIn(strings.ToLower(a))
	second, _ := dateIn(strings.ToLower(b))
	return first != second
}

// dateOfParts takes the groups of datePattern, or the first few.
func dateOfParts(parts []string) (date, bool) {
	n, written := [6]int{0, 1, 1}, 0
	for ; written < len(parts) && parts[written] != ""; written++ {
		n[written], _ = strconv.Atoi(parts[written]) // it matched as digits
	}
	t := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 0, time.UTC)
	return date{t, periods[min(written, len(periods))-1]}, t.Day() == n[2]
}

var (
	errNoDate    = errors.New("is no date; write it as 2024-01-07T12:00:00Z, as 20240107120000 or as Unix time")
	errAmbiguous = errors.New("is an ambiguous date; write it as 2024-01-07T12:00:00Z")

	number = regexp.MustCompile(`^(\d+)(?:\.(\d*))?$`)
	// Of compactDate's lengths, only ten digits could also be a Unix time since 1994.
	compactDate = regexp.MustCompile(`^` + yearPattern + `(?:(0[1-9]|1[0-2])(?:([0-3]\d)(?:([01]\d|2[0-3])(?:([0-5]\d)(?:([0-5]\d)(?:\d{3})?)?)?)?)?)?$`)
	dayAndClock = regexp.MustCompile(`^(?:[A-Za-z]{3,9}, )?(.*?)(?:(?:T|,? +)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: [AP]M)?) ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?(?: UTC)?)?)?$`)
	separators  = strings.NewReplacer("/", "-", ".", "-", "_", "-", ", ", "-", " ", "-")

	// If two of these give different days, the date is ambiguous.
	dayLayouts   = []string{"2006-1-2", "20060102", "2-1-2006", "1-2-2006", "2-Jan-2006", "2-January-2006", "Jan-2-2006", "January-2-2006"}
	clockLayouts = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM"}
)

// parseDate reads a table's cell. A time without a zone is UTC.
func parseDate(text string) (date, error) {
	if t, err := time.Parse(time.RFC3339, text); err == nil && t.Year() > 1 {
		return date{t.UTC(), "day"}, nil
	}
	if t, err := time.Parse("2006-1", text); err == nil {
		return date{t, "month"}, nil
	}
	if m := number.FindStringSubmatch(text); m != nil {
		return parseNumber(m[1], m[2])
	}
	m := dayAndClock.FindStringSubmatch(text)
	if m == nil {
		return date{}, errNoDate
	}
	days := readings(separators.Replace(m[1]), dayLayouts)
	clocks := readings(cmp.Or(m[2], "00:00"), clockLayouts)
	switch {
	case len(days) == 0 || len(clocks) == 0 || days[0].Year() <= 1:
		return date{}, errNoDate
	case len(days) > 1:
		return date{}, errAmbiguous
	}
	offset, _ := time.ParseDuration(cmp.Or(m[3], "0") + "h" + cmp.Or(m[4], "0") + "m") // it matched as digits
	return date{days[0].Add(clocks[0].Sub(clocks[0].Truncate(24*time.Hour)) - offset), "day"}, nil
}

func readings(text string, layouts []string) (found []time.Time) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	return found
}

// parseNumber reads the Wayback Machine's digits, or Unix time in any of the usual units.
func parseNumber(digits, fraction string) (date, error) {
	var found []date
	if m := compactDate.FindStringSubmatch(digits); m != nil && strings.Trim(fraction, "0") == "" {
		if d, ok := dateOfParts(m[1:]); ok {
			found = append(found, d)
		}
	}
	for places := 0; places <= 9 && places < len(digits); places += 3 {
		seconds, err := strconv.ParseInt(digits[:len(digits)-places], 10, 40)
		nanoseconds, _ := strconv.ParseInt((digits[len(digits)-places:] + fraction + "000000000")[:9], 10, 64)
		if t := time.Unix(seconds, nanoseconds).UTC(); err == nil && t.Year() >= 1994 && t.Year() < 2100 {
			found = append(found, date{t, "day"})
		}
	}
	switch len(found) {
	case 0:
		return date{}, errNoDate
	case 1:
		return found[0], nil
	}
	return date{}, errAmbiguous
}
