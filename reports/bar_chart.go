package reports

import "strings"

// BarChart shows shares as horizontal bars, each with its counts.
type BarChart struct {
	Name  string // of its file, without .svg: lower-case letters, digits and dashes
	Title string
	// Parts names the parts of stacked bars. It is empty if each bar has one.
	Parts []string
	Bars  []Bar
	// Intervals marks the 95% Wilson interval of each whole bar.
	Intervals bool
}

// Bar is the sum of its Parts, as a share of Total.
type Bar struct {
	Label string
	Parts []int64
	Total int64
}

func (b BarChart) about() (name, title string) { return b.Name, b.Title }
func (b BarChart) markdown(w *strings.Builder) { chartMarkdown(b, w) }
func (b BarChart) html(w *htmlWriter)          { chartHTML(b, w) }

func (b BarChart) draw(c *canvas) {
	var chart ShareChart
	for i, name := range b.Parts {
		chart.Parts = append(chart.Parts, Part{name, palette[i%len(palette)]})
	}
	for _, bar := range b.Bars {
		whole, drawn := Share{Total: bar.Total}, ShareBar{Label: bar.Label}
		for _, n := range bar.Parts {
			whole.N += n
			drawn.Parts = append(drawn.Parts, Share{n, bar.Total}.fraction())
		}
		if drawn.Note = Say("{}", whole); b.Intervals && bar.Total > 0 {
			drawn.Low, drawn.High = whole.wilson()
		}
		chart.Bars = append(chart.Bars, drawn)
	}
	chart.draw(c)
}
