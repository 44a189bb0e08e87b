package report

import (
	"context"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

func (w *writer) readExamples(ctx context.Context, snapshot *store.Snapshot) (err error) {
	w.examples = map[string][]store.Example{}
	for shows, origins := range w.tables.Examples() {
		if w.examples[shows], err = snapshot.Examples(ctx, w.Crawl, shows, origins); err != nil {
			return err
		}
	}
	return nil
}

// cite writes where an example stands, and its line.
func cite(e store.Example) reports.Text {
	switch {
	case e.Line == 0:
		return site(e.Origin)
	case e.Text == "":
		return say("{}, line {}", site(e.Origin), e.Line)
	}
	return say("{}, line {}: `{}`", site(e.Origin), e.Line, clip(e.Text))
}

// examplesShown is how many a claim gets; each row of a long table gets one.
const examplesShown = 3

func (w *writer) cases(shows string, most int, word func(store.Example) reports.Text) (cases []reports.Text) {
	for _, e := range w.examples[shows][:min(most, len(w.examples[shows]))] {
		cases = append(cases, word(e))
	}
	return cases
}

func (w *writer) addExamples(title string, cases []reports.Text) {
	if len(cases) > 0 {
		w.Add(reports.Examples{Title: title, Cases: cases})
	}
}
