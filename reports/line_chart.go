package reports

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// LineChart shows series over the same points, which are evenly spaced.
type LineChart struct {
	Name   string // of its file, without .svg: lower-case letters, digits and dashes
	Title  string
	Points []string
	Series []Series
}

// Series has a value for each point. One whose Total is 0 leaves a gap.
type Series struct {
	Name   string
	Values []Share
}

func (l LineChart) about() (name, title string) { return l.Name, l.Title }
func (l LineChart) markdown(w *strings.Builder) { chartMarkdown(l, w) }
func (l LineChart) html(w *htmlWriter)          { chartHTML(l, w) }

// The palette's grey is for what is left over, and too faint for a line.
var lineColours = slices.Delete(slices.Clone(palette), 3, 4)

const plotHeight = 220

// x leaves room on the left for the axis and the first slanted label.
func (l LineChart) x(point int) float64 {
	if len(l.Points) < 2 {
		return 55
	}
	return 20 + 77*float64(point)/float64(len(l.Points)-1)
}

func (l LineChart) draw(c *canvas) {
	var names []string
	most := 0.0
	for _, series := range l.Series {
		names = append(names, series.Name)
		for _, share := range series.Values {
			most = max(most, share.fraction())
		}
	}
	c.legend(names, lineColours)
	ticks := axis(most)
	bottom := c.y + 16 + plotHeight
	y := func(value float64) float64 { return float64(bottom) - value/ticks[len(ticks)-1]*plotHeight }
	for _, tick := range ticks {
		c.printf(`<line x2="100%%" y1="%.1f" y2="%.1[1]f" stroke="%s"/><text y="%.1f" fill="%s" font-size="12">%s</text>`,
			y(tick), gridInk, y(tick)-4, faintInk, percentTick(tick))
	}
	for s, series := range l.Series {
		colour := lineColours[s%len(lineColours)]
		for i, share := range series.Values[:min(len(series.Values), len(l.Points))] {
			if share.Total == 0 {
				continue
			}
			if i > 0 && series.Values[i-1].Total > 0 {
				c.printf(`<line x1="%.2f%%" y1="%.1f" x2="%.2f%%" y2="%.1f" stroke="%s" stroke-width="2"/>`,
					l.x(i-1), y(series.Values[i-1].fraction()), l.x(i), y(share.fraction()), colour)
			}
			c.printf(`<circle cx="%.2f%%" cy="%.1f" r="3.5" fill="%s"><title>%s</title></circle>`,
				l.x(i), y(share.fraction()), colour, htmlText(series.Name+", "+l.Points[i]+": "+share.String()))
		}
	}
	c.y = bottom + l.drawPoints(c, bottom)
}

// drawPoints labels as many points as fit, always the last, and returns the height that took.
func (l LineChart) drawPoints(c *canvas, bottom int) int {
	longest, every := 0, 1+len(l.Points)*22/c.width
	for i := len(l.Points) - 1; i >= 0; i -= every {
		name := shorten(l.Points[i], 20)
		longest = max(longest, utf8.RuneCountInString(visible(name)))
		c.printf(`<svg x="%.2f%%" y="%d" overflow="visible"><text transform="rotate(-55)" text-anchor="end" fill="%s" font-size="12">%s</text></svg>`,
			l.x(i), bottom+12, faintInk, htmlText(name))
	}
	return 20 + longest*6
}
