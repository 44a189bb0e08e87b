package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/reportfolder"
	"github.com/robotscensus/robotscensus/internal/sections"
	"github.com/robotscensus/robotscensus/internal/store"
)

// ReportOptions say what to report on, and where.
type ReportOptions struct {
	Crawl string // the default is the crawl created last
	Out   string // the folder to write in; the default is reports/<crawl>
	// NoExamples keeps all hosts and text of sites out of the folder, which therefore has no Parquet files.
	NoExamples bool
	NoParquet  bool // write the documents and the CSV files alone
	Force      bool // see ErrOccupied
	// Labels are published beside the crawl's own and those that the Focus uses. No other label is.
	Labels []string
	// Focus says what the report counts. Nil is every origin, unweighted, with GPTBot in the lead.
	Focus *Focus
}

// Focus is the origins and the crawlers that a report is about.
type Focus struct {
	Selection
	// Agents names the crawlers to ask about, known or not. The first leads the key findings.
	Agents []string
}

// Report says what was written.
type Report struct {
	store.Crawl
	Dir   string
	Files []string // in Dir, beside manifest.json
}

// Report writes a crawl's findings as report.md and appendix.md, each also as HTML, with their
// charts, stances.csv, estimates.csv, its views as Parquet, and manifest.json. It first analyzes
// what is not yet analyzed. If it fails, the last report in the folder stays as it was.
func (c *Census) Report(ctx context.Context, options ReportOptions) (Report, error) {
	focus := cmp.Or(options.Focus, &Focus{})
	crawl, err := c.crawlToRead(ctx, options.Crawl)
	if err != nil {
		return Report{}, err
	}
	selection, err := c.resolve(ctx, &focus.Selection, crawl.Name)
	if err != nil {
		return Report{}, err
	}
	labels, err := c.publishedLabels(ctx, selection, options)
	if err != nil {
		return Report{}, err
	}
	target := options.target(crawl, selection)
	if err := c.checkFolder(ctx, target, crawl); err != nil {
		return Report{}, err
	}
	crawls, snapshot, err := c.snapshotOf(ctx, crawl.Name)
	if err != nil {
		return Report{}, err
	}
	defer snapshot.Close()
	crawl = crawls[0]
	scope, err := query.NewScope(ctx, snapshot, crawl, selection, focus.Agents)
	if err != nil {
		return Report{}, err
	}
	if !slices.Contains(labels, "stratum") {
		scope.Selection = scope.WithListStrata()
	}
	if options.NoExamples {
		if scope, err = scope.WithoutExamples(ctx, snapshot); err != nil {
			return Report{}, err
		}
	}
	if err := c.warnOfAbsentValues(ctx, snapshot, scope); err != nil {
		return Report{}, err
	}
	if used, err := sections.UsesTableRanks(ctx, snapshot, scope); err != nil {
		return Report{}, err
	} else if used && options.withParquet() && !slices.Contains(labels, "rank") {
		labels = selection.Labels(append(labels, "rank")...)
		c.warn("note: the list has no ranks, so the rank bands use your label rank, and the Parquet files hold it")
	}
	written := Report{Crawl: crawl, Dir: target.Dir}
	var made *reportfolder.Contents
	err = target.Publish(ctx, crawls, func(folder *reportfolder.Contents) error {
		made = folder
		return c.writeReport(ctx, folder, snapshot, scope, labels, options.withParquet())
	})
	if err != nil {
		return Report{}, err
	}
	for _, file := range made.Files {
		written.Files = append(written.Files, file.Name)
	}
	return written, nil
}

// publishedLabels gives, as they are stored, the labels that the selection uses and those that the options name.
func (c *Census) publishedLabels(ctx context.Context, selection query.Selection, options ReportOptions) (named []string, _ error) {
	if len(options.Labels) > 0 && !options.withParquet() {
		return nil, errors.New("--labels adds to the Parquet files, and --no-parquet and --no-examples write none")
	}
	for _, written := range options.Labels {
		label, err := c.store.LabelNamed(ctx, written)
		if err != nil {
			return nil, err
		}
		named = append(named, label)
	}
	return selection.Labels(named...), nil
}

func (o ReportOptions) withParquet() bool { return !o.NoParquet && !o.NoExamples }

func (o ReportOptions) target(crawl store.Crawl, selection query.Selection) *reportfolder.Target {
	target := &reportfolder.Target{
		Dir: cmp.Or(o.Out, filepath.Join("reports", crawl.Name)), Kind: reportfolder.Report, Selection: selection,
		Files: []string{"report.md", "report.html", "appendix.md", "appendix.html", "stances.csv", "estimates.csv"}, NoExamples: o.NoExamples, Force: o.Force,
	}
	if o.withParquet() {
		target.Files = append(target.Files, export.Files()...)
	} else {
		target.Omitted = export.Files()
	}
	return target
}

func (c *Census) writeReport(ctx context.Context, folder *reportfolder.Contents, snapshot *store.Snapshot, scope query.Scope, labels []string, withParquet bool) error {
	group, ctx := errgroup.WithContext(ctx)
	if withParquet {
		defer holdBallast()()
		folder.Restoration = &reportfolder.Restoration{
			List: query.ListName(scope.Crawl), Method: query.MethodOf(scope.Crawl), Labels: labels,
			Sample: scope.Crawl.Sample, Documents: scope.Crawl.DocumentOptions(),
		}
		group.Go(func() error {
			return export.Views(ctx, snapshot, scope.Crawl, store.Part{Origins: scope.Subset(), Labels: labels}, folder.AddTable, func(rows int64) {
				c.progress(Progress{Stage: "reporting", Unit: "rows", Done: rows})
			})
		})
	}
	group.Go(func() error {
		report, appendix, err := sections.Report(ctx, snapshot, scope, Version())
		if err != nil {
			return err
		}
		return errors.Join(folder.AddDocument(sections.ReportName, report), folder.AddDocument(sections.AppendixName, appendix))
	})
	group.Go(func() error {
		return snapshot.Stream(ctx, sections.StanceRows(scope), intoCSV(ctx, folder, "stances.csv"))
	})
	group.Go(func() error {
		return folder.AddFile("estimates.csv", func(w io.Writer) error {
			return export.CSVStream(w, sections.EstimateColumns, func(add func([]string) error) error { return sections.Estimates(ctx, snapshot, scope, add) })
		})
	})
	return group.Wait()
}
