// Package report words figures as documents.
package report

import (
	"context"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// A writer holds all that a report knows of its crawl, and the document so far.
type writer struct {
	reports.Document
	figures.Scope
	version string // of the program
	tables  figures.Tables
	carried int64 // origins of the crawl whose answers are from an earlier period

	examples map[string][]store.Example
}

// Build reports on the origins of a scope.
func Build(ctx context.Context, snapshot *store.Snapshot, scope figures.Scope, version string) (_ *reports.Document, err error) {
	w := &writer{Scope: scope, version: version}
	if w.tables, err = figures.Read(ctx, snapshot, scope.All()); err != nil {
		return nil, err
	}
	if weights := w.onlyRow(w.Weights()).Share("weighed"); w.Weighted() && weights.Total > 0 && weights.N == 0 {
		return nil, w.NoWeightError()
	}
	if w.Crawl.Series != "" {
		if w.carried, err = snapshot.Carried(ctx, w.Crawl); err != nil {
			return nil, err
		}
	}
	if !w.NoExamples {
		if err := w.readExamples(ctx, snapshot); err != nil {
			return nil, err
		}
	}
	w.write()
	return &w.Document, nil
}

func (w *writer) write() {
	w.Title = "robots.txt census: " + w.Crawl.Name
	w.opening()
	w.keyFindings()
	if w.files() > 0 {
		w.crawlers()
		w.byLabel()
		w.deadLines()
		w.spelling()
		w.mistakes()
		w.libraries()
		w.dialects()
		w.templates()
		w.sizesAndSubdomains()
		w.otherMeasures()
		w.strataAndRanks()
	}
	if w.asked() > 0 {
		w.funnel()
	}
	w.method()
}

func (w *writer) table(f figures.Figure) figures.Table { return w.tables[f.Name] }

func (w *writer) has(f figures.Figure) bool { return len(w.table(f).Rows) > 0 }

// onlyRow is the row of a figure that has no key.
func (w *writer) onlyRow(f figures.Figure) figures.Row {
	if !w.has(f) {
		return figures.Row{}
	}
	return w.table(f).Rows[0]
}

func (w *writer) asked() int64 { return w.onlyRow(w.Coverage()).N("asked") }
func (w *writer) files() int64 { return w.onlyRow(w.Coverage()).N("files") }

// measure is a measure of the engine, as a share of its total.
func (w *writer) measure(id string) reports.WeightedShare {
	return w.table(w.EveryMeasure()).Row(id).Share("n")
}

func (w *writer) headline(name string) reports.WeightedShare {
	return w.onlyRow(w.HeadlineCounts()).Share(name)
}

// otherMeasures gives a place to any measure that no section words.
func (w *writer) otherMeasures() {
	heading := []reports.Block{reports.Heading("Other measures")}
	for _, set := range figures.OtherMeasures() {
		if w.has(w.Measures(set)) {
			w.Add(heading...)
			w.showMeasures(set)
			heading = nil
		}
	}
}
