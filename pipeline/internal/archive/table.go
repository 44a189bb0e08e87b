package archive

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
	"github.com/robotscensus/robotscensus/seeds"
)

// namedRows is how many rows of a table are named for one fault; the rest are counted.
const namedRows = 10

func (r *Reader) readTables(f *input.File) error {
	options := input.Options{
		Encoding: r.Encoding, Column: r.Column, EveryRow: true,
		Names: slices.Concat([]string{r.BodyColumn, r.DateColumn, r.StatusColumn}, bodyNames, dateNames, statusNames),
		Warn:  func(w input.Warning) { r.Dropped(0, w.Error()) },
	}
	return f.Tables(options, func(t *input.Table) error {
		rows := &tableReader{Reader: r, table: t, member: strings.ToLower(f.Member)}
		return rows.read()
	})
}

type tableReader struct {
	*Reader
	table  *input.Table
	member string
	columns

	failed, unusable, assumed int64
	sawRules                  bool
	answers                   int64
}

func (t *tableReader) read() (err error) {
	if t.columns, err = findColumns(t.table, t.Options); err != nil {
		return err
	}
	if note := t.table.OtherHosts(t.host); note != nil && t.Column == "" {
		t.table.Warn(0, note)
	}
	if unused := t.unusedDates(t.table); unused != input.NoColumn {
		t.table.Warn(0, fmt.Errorf("the dates in column %s are not used; name it with --date-column", t.table.Describe(unused)))
	}
	known := len(t.table.Columns)
	for row, err := range t.table.Rows(t.host, t.body, t.date, t.status) {
		if err != nil {
			return err
		}
		if len(t.table.Columns) > known { // A row of JSON has brought a new key.
			known = len(t.table.Columns)
			t.addOptional(t.table)
		}
		answer, err := t.answerOf(row)
		if err != nil {
			return t.table.Errorf(row, "%w", err)
		}
		if answer == nil {
			continue
		}
		t.answers++
		t.sawRules = t.sawRules || holdsRules(answer.Body)
		if err := t.Answer(answer); err != nil {
			return err
		}
	}
	t.summarize()
	return nil
}

func (t *tableReader) summarize() {
	note := func(due bool, rows int64, message string) {
		if due {
			t.Dropped(rows, t.table.Name+": "+message)
		}
	}
	note(t.failed > 0, t.failed, fmt.Sprintf("rows with neither a body nor an HTTP status are the collector's own failures, and are not imported: %d", t.failed))
	note(t.unusable > namedRows, t.unusable-namedRows, fmt.Sprintf("further rows that are for no origin's /robots.txt: %d", t.unusable-namedRows))
	note(t.answers > 0 && t.status == input.NoColumn, 0, "no column of statuses was found, so each body counts as a 200 answer; if there is one, name it with --status-column")
	note(t.assumed > 0 && t.status != input.NoColumn, 0, fmt.Sprintf("rows with a body but no HTTP status count as 200 answers: %d", t.assumed))
	note(t.answers > 0 && !t.sawRules, 0, "no cell of column "+t.table.Describe(t.body)+" holds a line of robots.txt; if another column does, name it with --body-column")
}

var (
	errUnquoted = errors.New("the row does not fit the header; is a body not in quotes?")
	// noValue is how pandas, R, SQL and spreadsheets write an empty cell.
	noValue = regexp.MustCompile(`^(?i:|-|na|nan|nat|#?n/a|<na>|null|none|\\n)$`)
	// The Wayback Machine's URL for a capture holds its date and its own URL.
	waybackURL = regexp.MustCompile(`^(?:https?://)?[^/]+(?:/[^/]+)*?/(\d{14})(?:[a-z]{2}_)?/((?:https?://|[^/]+\.[^/]+/).+)$`)
	robotsPath = regexp.MustCompile(`^(?:[^/?#]*//)?[^/?#]*(?:/|/robots\.txt)?(?:#.*)?$`)
)

// answerOf gives nil for a row that is left out.
func (t *tableReader) answerOf(row *input.Row) (*capture.Capture, error) {
	if row.Err != nil {
		return nil, row.Err
	}
	for column := len(t.table.Columns); column < row.Width(); column++ {
		if row.Raw(column) != "" {
			return nil, errUnquoted
		}
	}
	site, when := row.Text(t.host), row.Text(t.date)
	if parts := waybackURL.FindStringSubmatch(site); parts != nil {
		site, when = parts[2], cmp.Or(when, parts[1])
	}
	o, _, err := origin.ParseCell(site)
	switch {
	case err != nil && t.table.Format == input.CSV && row.Width() < len(t.table.Columns) && holdsRules([]byte(row.Source)):
		return nil, errUnquoted
	case err == nil && !robotsPath.MatchString(site):
		err = fmt.Errorf("%s is neither an origin nor its /robots.txt", origin.Quote(site))
	}
	if err != nil {
		if t.unusable++; t.unusable <= namedRows {
			t.Dropped(1, fmt.Sprintf("%s: %v", t.table.Name, t.table.Errorf(row, "%w", err)))
		}
		return nil, nil
	}
	body := row.Raw(t.body)
	status, err := parseStatus(row.Text(t.status))
	switch {
	case status == noAnswer, status == 0 && noValue.MatchString(body):
		t.failed++
		return nil, nil
	case err != nil:
		return nil, err
	case status == 0:
		t.assumed++
	}
	answer, err := newAnswer(capture.FromTable, seeds.Origin(o), status, strings.NewReader(body))
	if err == nil {
		answer.FetchedAt, err = t.dateOfRow(when)
	}
	return answer, err
}

func (t *tableReader) dateOfRow(text string) (time.Time, error) {
	switch {
	case !noValue.MatchString(text):
		d, err := parseDate(text)
		if err != nil {
			return time.Time{}, fmt.Errorf("%s %w", origin.Quote(text), err)
		}
		return d.Time, d.serves(t.Split)
	case t.date != input.NoColumn && t.Date.IsZero():
		return time.Time{}, fmt.Errorf("column %s has no date; give one for such rows with --date", t.table.Describe(t.date))
	case t.date != input.NoColumn:
		return time.Time{}, nil
	}
	when, err := t.dateOf(t.member)
	if errors.Is(err, errUndated) {
		err = fmt.Errorf("--split needs a date; name the column that has it with --date-column; the columns are %s", t.table.Describe())
	}
	return when, err
}

// holdsRules reports whether a body has a line that only a robots.txt has.
func holdsRules(body []byte) bool {
	// With a word added, a body of nothing but comments is a stray text too.
	return !engine.IsStrayText(append(slices.Clip(body), "\nword"...))
}
