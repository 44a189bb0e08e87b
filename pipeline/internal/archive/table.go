package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/origin"
	"github.com/robotscensus/robotscensus/pipeline/internal/capture"
)

// namedRows is how many rows of a table are named for one fault; the rest are counted.
const namedRows = 10

func (r *Reader) readTables(f *input.File) error {
	options := input.Options{
		Encoding: r.Encoding, Quotes: r.Quotes, Column: r.Column, EveryRow: true,
		Names: slices.Concat([]string{r.BodyColumn, r.DateColumn, r.StatusColumn}, bodyNames, dateNames, statusNames),
		Warn:  func(w input.Warning) { r.Dropped(0, w.Error()) },
	}
	return f.Tables(options, func(t *input.Table) error {
		rows := &tableReader{Reader: r, table: t, path: path.Join(r.root(), strings.ToLower(f.Member))}
		return rows.read()
	})
}

type tableReader struct {
	*Reader
	table *input.Table
	path  string // from the last part of Path on, in lower case
	columns

	answers, failed, unusable, assumed, bodiless int64
	sawRules, sawLineEnd                         bool
	escaped                                      error // about the first body whose line ends are written as \n
}

func (t *tableReader) read() (err error) {
	if t.columns, err = findColumns(t.table, t.Options); err != nil {
		return err
	}
	t.table.WarnOfOtherHosts()
	if unused := t.unusedDates(t.table); unused != input.NoColumn {
		t.table.Warn(0, fmt.Errorf("the dates in column %s are not used; name it with --date-column", t.table.Describe(unused)))
	}
	known := len(t.table.Columns)
	for row, err := range t.table.Rows(t.host, t.body, t.date, t.status, t.url, t.month, t.day, t.clock) {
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
		t.sawLineEnd = t.sawLineEnd || bytes.ContainsAny(answer.Body, "\r\n")
		if !t.sawLineEnd && t.escaped == nil && escapedLine.Match(answer.Body) {
			t.escaped = t.table.Errorf(row, "%w", errEscaped)
		}
		if err := t.Answer(answer); err != nil {
			return err
		}
	}
	if t.escaped != nil && !t.sawLineEnd { // Among bodies with true line ends, it is a site's own mistake.
		return t.escaped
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
	note(t.bodiless > 0, 0, fmt.Sprintf("rows with status 200 whose body is null count as empty files: %d", t.bodiless))
	note(t.answers > 0 && !t.sawRules, 0, "no cell of column "+t.table.Describe(t.body)+" holds a line of robots.txt; if another column does, name it with --body-column")
}

var (
	errUnquoted = errors.New("the row does not fit the header; is a body not in quotes?")
	errEscaped  = errors.New(`the bodies have \n in place of line ends; export the table as CSV with quotes, or as JSON Lines or Parquet`)
	escapedLine = regexp.MustCompile(`(?i)\\n(user-agent|allow|disallow|sitemap) ?:`)
	// nullBody is the part of noValue that no site would send.
	nullBody = regexp.MustCompile(`^(NA|NaN|<NA>|NULL|\\N)$`)
	// noValue is how pandas, R, SQL and spreadsheets write an empty cell.
	noValue    = regexp.MustCompile(`^(?i:|-|na|nan|nat|#?n/a|<na>|null|none|\\n)$`)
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
	site, captured := cutWayback(row.Text(t.host))
	asked := site
	if t.url != t.host && !noValue.MatchString(row.Text(t.url)) && robotsPath.MatchString(site) {
		asked, captured = cutWayback(row.Text(t.url))
	}
	o, _, err := origin.ParseCell(site)
	switch {
	case err != nil && t.table.Format == input.CSV && row.Width() < len(t.table.Columns) && holdsRules([]byte(row.Source)):
		return nil, errUnquoted
	case err == nil && !robotsPath.MatchString(asked):
		err = fmt.Errorf("%s is neither an origin nor its /robots.txt", origin.Quote(asked))
	}
	if err != nil {
		if t.unusable++; t.unusable <= namedRows {
			t.Dropped(1, fmt.Sprintf("%s: %v", t.table.Name, t.table.Errorf(row, "%w", err)))
		}
		return nil, nil
	}
	if row.IsArray(t.body) {
		return nil, errors.New("the body is an array; give each file as one string")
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
	case row.Null(t.body) && t.table.Format != input.Workbook, t.table.Format == input.CSV && nullBody.MatchString(body):
		if body = ""; status == http.StatusOK {
			t.bodiless++
		}
	}
	answer, err := newAnswer(capture.FromTable, o, status, strings.NewReader(body))
	if err == nil {
		answer.FetchedAt, err = t.dateOfRow(cmp.Or(t.dateText(row), captured))
	}
	return answer, err
}

// cutWayback splits the Wayback Machine's URL for a capture into its own URL and its date.
func cutWayback(url string) (original, date string) {
	if parts := waybackURL.FindStringSubmatch(url); parts != nil {
		return parts[2], parts[1]
	}
	return url, ""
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
	when, err := t.dateOf(path.Split(t.path))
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
