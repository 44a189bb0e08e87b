package pipeline

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/robotscensus/robotscensus/pipeline/internal/edition"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/pipeline/internal/export"
	"github.com/robotscensus/robotscensus/pipeline/internal/report"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// ReportOptions say what to report on, and where.
type ReportOptions struct {
	Crawl string // the default is the crawl created last
	Out   string // the folder to write in; the default is reports/<crawl>
	// NoExamples keeps all hosts and text of sites out of the Markdown, the
	// HTML and the charts. The Parquet files hold them regardless.
	NoExamples bool
}

// Report says what was written.
type Report struct {
	Crawl
	Dir   string
	Files []string // in Dir, beside manifest.json
}

// Report writes a crawl's findings as report.md and report.html with their
// charts, its views as Parquet, and manifest.json. It first analyzes what is
// not yet analyzed. If it fails, the last report in the folder stays as it was.
func (c *Census) Report(ctx context.Context, options ReportOptions) (Report, error) {
	crawls, snapshot, err := c.snapshotOf(ctx, options.Crawl)
	if err != nil {
		return Report{}, err
	}
	defer snapshot.Close()
	crawl := crawls[0]
	written := Report{Crawl: describe(crawl), Dir: cmp.Or(options.Out, filepath.Join("reports", crawl.Name))}
	var made *edition.Edition
	err = edition.Publish(ctx, written.Dir, "manifest.json", Version(), func(e *edition.Edition) error {
		made = e
		return c.writeReport(ctx, e, snapshot, crawl, options)
	})
	if err != nil {
		return Report{}, err
	}
	for _, file := range made.Files {
		written.Files = append(written.Files, file.Name)
	}
	return written, nil
}

func (c *Census) writeReport(ctx context.Context, e *edition.Edition, snapshot *store.Snapshot, crawl store.Crawl, options ReportOptions) error {
	e.AddCrawls(crawl)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return export.Views(ctx, snapshot, crawl, e, func(rows int64) {
			c.progress(Progress{Stage: "reporting", Unit: "rows", Done: rows})
		})
	})
	group.Go(func() error {
		document, err := report.Build(ctx, snapshot, crawl, report.Options{NoExamples: options.NoExamples, Version: Version()})
		if err != nil {
			return err
		}
		return e.AddDocument("report", document)
	})
	return group.Wait()
}
