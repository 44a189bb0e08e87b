package input

import (
	"regexp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 50

// findHeader names the columns, and takes the header and its titles out of the sample.
func (t *Table) findHeader() {
	if t.surveyed = t.sample; t.HasHeader() {
		return
	}
	rows := withoutComments(t.sample)
	var top [][]string
	for _, r := range rows[:min(len(rows), maxTitleRows)] {
		top = append(top, r.Glance())
	}
	at := t.options.namedHeader(rows, top)
	if at < 0 {
		at = unnamedHeader(top)
	}
	if at >= 0 {
		t.header, t.Header = top[at], rows[at].Source
		for i, r := range rows[:at] {
			if !r.hashed && slices.ContainsFunc(top[i], origin.IsHost) {
				t.titles = append(t.titles, r.Line)
			}
		}
		t.sample, rows = t.sample[slices.Index(t.sample, rows[at])+1:], rows[at+1:]
	}
	t.surveyed = rows
	t.setColumns(slices.Concat(t.header, make([]string, max(0, t.width(rows)-len(t.header)))))
	for _, r := range rows {
		if !r.hashed && r.Width() > 1 && r.Raw(0) != "" {
			if t.numbered = strings.Trim(r.Raw(0), "0123456789 ") == ""; !t.numbered {
				break
			}
		}
	}
}

// width is that of most rows with hosts. Under a header, more cells than it has
// count only if they are spare delimiters, or if it is one word above a wider table.
func (t *Table) width(rows []*Row) int {
	votes, usual := map[int]int{}, 0
	for _, r := range rows {
		if votes[r.Width()]++; r.firstHost() != NoColumn {
			votes[r.Width()] += sampleRows
		}
		if r.Width() > 0 && (usual == 0 || votes[r.Width()] > votes[usual]) {
			usual = r.Width()
		}
	}
	if t.header != nil && slices.ContainsFunc(rows, func(r *Row) bool {
		return r.Raw(usual-1) != "" && (len(t.header) > 1 || r.firstHost() == 0)
	}) {
		return len(t.header)
	}
	return usual
}

// withoutComments keeps comments from swaying the layout. A "#" line with a host
// stays if another row of its width has one, or a name for one, in the same
// place, or if no other has any.
func withoutComments(rows []*Row) []*Row {
	if !slices.ContainsFunc(rows, func(r *Row) bool { return r.hashed }) {
		return rows
	}
	type place struct{ width, column int }
	places := map[place]bool{}
	for _, r := range rows {
		for column, text := range r.Glance() {
			if !r.hashed && (origin.IsHost(text) || r.Width() > 1 && namesHosts(text)) {
				places[place{r.Width(), column}] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool {
		return r.hashed && len(places) > 0 && r.firstHost() != NoColumn && !places[place{r.Width(), r.firstHost()}]
	})
}

// namedHeader finds the row that is most like a header, among those with a
// familiar name. "Domains" may be a title, and "website" a value.
func (o Options) namedHeader(rows []*Row, top [][]string) int {
	best, bestScore := -1, []int{0}
	var hostsAbove [][]string
	for i, row := range top {
		familiar, hosts, headsHosts := 0, 0, false
		for column, text := range row {
			if o.namesHosts(text) || slices.ContainsFunc(o.Names, func(name string) bool { return isName(text, name) }) {
				familiar++
				headsHosts = headsHosts || i+1 < len(top) && column < len(top[i+1]) && origin.IsHost(top[i+1][column])
			} else if origin.IsHost(text) {
				hosts++
			}
		}
		filled := len(shapeOf(row))
		// Below a host, or beside one, a name counts only if it heads a column of hosts.
		sure := familiar > 0 && (hosts == 0 && hostsAbove == nil || headsHosts && bestScore[0] < min(filled, 2) && areTitles(hostsAbove, top[i+1:]))
		if score := []int{min(filled, 2), -hosts, familiar, filled}; sure && slices.Compare(score, bestScore) >= 0 {
			best, bestScore = i, score
		} else if hosts > 0 && !rows[i].hashed {
			hostsAbove = append(hostsAbove, row)
		}
	}
	return best
}

// urlField is a name such as "image_url", the one word that is a header by itself.
var urlField = regexp.MustCompile(`^\w+(?:_(?i:url|uri|link)|Url|URL)s?$`)

// unnamedHeader finds a row of words just above the first host.
func unnamedHeader(top [][]string) int {
	first := slices.IndexFunc(top, func(row []string) bool { return slices.ContainsFunc(row, origin.IsHost) })
	if first == 1 && len(top[0]) == 1 && len(top[1]) == 1 && urlField.MatchString(top[0][0]) {
		return 0
	}
	if first < 1 || len(shapeOf(top[first-1])) < 2 || isNumber(top[first-1][0]) {
		return -1
	}
	for i, text := range top[first-1][:min(len(top[first-1]), len(top[first]))] {
		if origin.IsHost(top[first][i]) && (text == "" || strings.ContainsAny(text, ".@/")) {
			return -1 // a bad row
		}
	}
	return first - 1
}

// areTitles tells titles that hold hosts from a first list, without a header,
// that was joined to the rows below. It takes three signs of data to say no.
func areTitles(above, below [][]string) bool {
	signs := 0
	for _, row := range above {
		shape := shapeOf(row)
		// A title names its source by a label, and mostly by a URL.
		if !strings.Contains(shape, "l") && (shape[0] != 'w' || strings.Contains(shape, "h")) {
			signs++
		}
		if slices.ContainsFunc(below, func(row []string) bool { return shapeOf(row) == shape }) {
			signs += min(len(shape), 2)
		}
	}
	return signs < 3
}

// shapeOf has a letter for each filled cell: number, URL, host, label ("Source:") or words.
func shapeOf(row []string) (shape string) {
	for _, text := range row {
		switch host := origin.IsHost(text); {
		case text == "":
		case isNumber(text):
			shape += "n"
		case host && strings.Contains(text, "/"):
			shape += "u"
		case host:
			shape += "h"
		case strings.HasSuffix(text, ":"):
			shape += "l"
		default:
			shape += "w"
		}
	}
	return shape
}

var isNumber = regexp.MustCompile(`^#?\d+([.,]\d*)?$`).MatchString
