package reports

import (
	"fmt"
	"slices"
	"strings"
)

// markShapes tell lines apart without their colours.
var markShapes = []string{
	"M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "M-3.2-3.2h6.4v6.4h-6.4z", "M0-4.5L4.3 3.3H-4.3z", "M0-4.6L4.6 0L0 4.6L-4.6 0z", "M0 4.5L4.3-3.3H-4.3z",
}

func (p *timePlot) drawMark(series int, x, y float64, tip string) {
	p.printf(`<svg x="%.2f%%" y="%.1f" overflow="visible"><path d="%s" fill="%s"><title>%s</title></path></svg>`,
		x, y, markShapes[series%len(markShapes)], p.colours[series], htmlText(tip))
}

func (p *timePlot) drawLines() {
	known := func(series, i int) bool { return i >= 0 && p.value(series, i).Defined() }
	for s, series := range slices.Backward(p.Series) {
		for i, moment := range p.Times {
			if !known(s, i) {
				continue
			}
			if known(s, i-1) {
				p.printf(`<line x1="%.2f%%" y1="%.1f" x2="%.2f%%" y2="%.1f" stroke="%s" stroke-width="2" stroke-linecap="round"/>`,
					p.x(p.Times[i-1]), p.height(p.tops[s][i-1]), p.x(moment), p.height(p.tops[s][i]), p.colours[s])
			}
			if len(p.Times) <= mostMarked || !known(s, i-1) && !known(s, i+1) {
				p.drawMark(s, p.x(moment), p.height(p.tops[s][i]), series.Name+", "+moment.UTC().Format(momentLayout(p.period()))+": "+p.value(s, i).String())
			}
		}
	}
}

// drawAreas paints the highest series first, each down to the axis, so that no seam shows between them.
func (p *timePlot) drawAreas() {
	if len(p.Series) == 0 {
		return
	}
	// A polygon cannot be given in percent, so a view box stretches it.
	p.printf(`<svg width="100%%" height="%d" viewBox="0 0 100 %[1]d" preserveAspectRatio="none">`, p.bottom)
	for start, end := 0, 0; start < len(p.Times); start = end + 1 {
		for end = start; end < len(p.Times) && p.value(0, end).Defined(); {
			end++
		}
		for s := len(p.Series) - 1; s >= 0 && end > start; s-- {
			p.printf(`<polygon points="%s" fill="%s"><title>%s</title></polygon>`, p.outline(s, start, end), p.colours[s], htmlText(p.Series[s].Name))
		}
	}
	p.printf(`</svg>`)
	for _, tick := range p.ticks[1 : len(p.ticks)-1] {
		p.printf(`<line x1="%.2f%%" x2="%.2f%%" y1="%.1f" y2="%.1[3]f" stroke="#fff" stroke-opacity=".35"/>`, p.left, p.right, p.height(tick))
	}
	for i := 0; i < len(p.Times) && len(p.Times) <= mostMarked; i++ {
		p.printf(`<svg x="%.2f%%" y="%d" overflow="visible"><path d="M0-1L-3.5-7H3.5z" fill="%s"/></svg>`, p.x(p.Times[i]), p.top, faintInk)
	}
}

// outline is the area of a series over the times from start up to end. One of no width becomes a bar.
func (p *timePlot) outline(series, start, end int) string {
	from, to, widen := p.x(p.Times[start]), p.x(p.Times[end-1]), 0.0
	if from == to {
		widen = (p.right - p.left) / float64(8*len(p.Times))
	}
	from, to = max(from-widen, p.left), min(to+widen, p.right)
	points := []string{fmt.Sprintf("%.2f,%d %.2[1]f,%.1[3]f", from, p.bottom, p.height(p.tops[series][start]))}
	for i := start; i < end; i++ {
		points = append(points, fmt.Sprintf("%.2f,%.1f", p.x(p.Times[i]), p.height(p.tops[series][i])))
	}
	return strings.Join(points, " ") + fmt.Sprintf(" %.2f,%.1f %.2[1]f,%[3]d", to, p.height(p.tops[series][end-1]), p.bottom)
}
