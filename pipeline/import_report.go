package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/pipeline/internal/edition"
	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

// importReports restores the crawls that made the reports in some folders.
func (c *Census) importReports(ctx context.Context, folders []string, options ImportOptions) (ImportSummary, error) {
	name := options.Name
	options.Name, options.Stdin = "", nil
	switch {
	case options != ImportOptions{}:
		return ImportSummary{}, errors.New("a report's folder is restored as it is, and takes no flag but --name")
	case name != "" && len(folders) > 1:
		return ImportSummary{}, errors.New("--name needs one report's folder, since each is a crawl of its own")
	}
	var crawls []store.Published
	for _, folder := range folders {
		crawl, err := readReport(folder, name)
		if err != nil {
			return ImportSummary{}, fmt.Errorf("%s: %w", folder, err)
		}
		crawls = append(crawls, crawl)
	}
	slices.SortStableFunc(crawls, func(a, b store.Published) int { return a.StartedAt.Compare(b.StartedAt) })
	c.progress(Progress{Stage: "storing", Unit: "imports", Total: 1})
	names, err := c.store.Restore(ctx, crawls)
	if err != nil {
		return ImportSummary{}, err
	}
	c.progress(Progress{Stage: "storing", Unit: "imports", Done: 1, Total: 1})
	return c.summarizeImport(ctx, names)
}

func readReport(folder, name string) (store.Published, error) {
	const fetches, bodies = "fetches.parquet", "bodies.parquet"
	if !edition.IsFolder(folder) {
		return store.Published{}, errors.New("it is no report's folder, and cannot be imported together with one")
	}
	crawl, err := edition.ReadCrawl(folder, fetches, bodies)
	if err != nil {
		return store.Published{}, err
	}
	if !slices.Contains([]string{sourceNetwork, sourceImport, sourceReplay, sourceSample}, crawl.Source) {
		return store.Published{}, fmt.Errorf("its manifest names the unknown source %q", crawl.Source)
	}
	crawl.List = "the report on " + crawl.Name
	crawl.ToolVersion = cmp.Or(crawl.ToolVersion, "unknown")
	if name != "" && name != crawl.Name { // A copy must not stand beside its original in a series.
		crawl.Name, crawl.Series, crawl.Period = name, "", ""
	}
	return store.Published{
		Crawl: crawl, Folder: folder,
		Fetches: publishedRows(filepath.Join(folder, fetches), "", fetchAsJSON),
		Bodies: publishedRows(filepath.Join(folder, bodies), "body", func(t *input.Table, row *input.Row) ([]byte, error) {
			return []byte(row.Raw(slices.Index(t.Columns, "body"))), nil
		}),
	}, checkSpelling("crawl", crawl.Name)
}

// publishedRows reads one column of a table, or all.
func publishedRows(path, column string, encode func(*input.Table, *input.Row) ([]byte, error)) func(add func([]byte) error) error {
	return func(add func([]byte) error) error {
		return input.ReadTables(path, input.Options{}, func(t *input.Table) error {
			for row, err := range t.Rows(t.Called(column)...) {
				var encoded []byte
				if err == nil {
					encoded, err = encode(t, row)
				}
				if err == nil {
					err = add(encoded)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
}

// fetchAsJSON leaves it to Postgres to read numbers, dates and booleans from their text.
func fetchAsJSON(t *input.Table, row *input.Row) ([]byte, error) {
	cells := make(map[string]any, len(t.Columns)) // any JSON value
	for i, name := range t.Columns {
		switch {
		case name == "strata":
			cells[name] = append([]string{}, row.Texts(i)...)
		case row.Null(i):
			cells[name] = nil
		case name == "chain", name == "headers":
			cells[name] = json.RawMessage(row.Raw(i))
		default:
			cells[name] = row.Raw(i)
		}
	}
	return json.Marshal(cells)
}
