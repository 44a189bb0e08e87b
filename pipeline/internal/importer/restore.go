package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/input"
	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/reportfolder"
	"github.com/robotscensus/robotscensus/internal/store"
)

// importReports restores the crawls that made the reports in some folders.
func (im Importer) importReports(ctx context.Context, folders []string, options Options) (Result, error) {
	name := options.Name
	options.Name, options.Stdin = "", nil
	switch {
	case !reflect.ValueOf(options).IsZero():
		return Result{}, errors.New("a report's folder is restored as it is, and takes no flag but --name")
	case name != "" && len(folders) > 1:
		return Result{}, errors.New("--name needs one report's folder, since each is a crawl of its own")
	}
	var crawls []store.Published
	for _, folder := range folders {
		crawl, err := readReport(folder, name)
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", folder, err)
		}
		crawls = append(crawls, crawl)
	}
	slices.SortStableFunc(crawls, func(a, b store.Published) int { return a.StartedAt.Compare(b.StartedAt) })
	_, stop := im.Track("storing", "imports", 0, 1)
	names, err := im.Store.Restore(ctx, crawls)
	stop()
	if err != nil {
		return Result{}, err
	}
	for _, name := range names {
		if err := im.noteRestored(ctx, name); err != nil {
			return Result{}, err
		}
	}
	return Result{Names: names}, nil
}

// noteRestored says which labels and crawlers a crawl has from its report.
func (im Importer) noteRestored(ctx context.Context, crawl string) error {
	restored, err := im.Store.Restored(ctx, crawl)
	note := func(format string, names []string) {
		const shown = 10
		if len(names) > shown {
			names = append(names[:shown], "…")
		}
		if len(names) > 0 {
			im.Warn(fmt.Sprintf(format, crawl, strings.Join(names, ", ")))
		}
	}
	note("Crawl %s alone takes these labels from its report, in place of any of yours: %s.", restored.Labels)
	note("Crawl %s alone takes these crawlers from its report, in place of any of yours: %s.", restored.Known)
	note("Crawl %s leaves out these crawlers of the agents table, which its report lacks: %s.", restored.Hidden)
	return err
}

func readReport(dir, name string) (p store.Published, err error) {
	if !reportfolder.IsFolder(dir) {
		return p, errors.New("it is no report's folder, and cannot be imported together with one")
	}
	folder, err := reportfolder.Open(dir)
	if err != nil {
		return p, err
	}
	p = store.Published{Crawl: folder.Crawl, Folder: dir, Labels: folder.Labels}
	if err := findTables(folder, &p); err != nil {
		return p, err
	}
	if p.Agents == nil {
		p.Agents = agentRows(folder.OldAgents())
	}
	if !slices.Contains([]string{store.SourceNetwork, store.SourceImport, store.SourceReplay, store.SourceSample}, p.Source) {
		return p, fmt.Errorf("its manifest names the unknown source %q", p.Source)
	}
	p.List = folder.List
	if folder.Old {
		p.List = cmp.Or(p.List, "the report on "+p.Name)
	}
	options := struct {
		*query.Method
		store.DocumentOptions
	}{DocumentOptions: folder.Documents}
	if folder.Method.UserAgent != "" {
		options.Method = &folder.Method
	}
	p.Options, _ = json.Marshal(options) // it always encodes
	p.ToolVersion = cmp.Or(p.ToolVersion, "unknown")
	if name != "" && name != p.Name { // A copy must not stand beside its original in a series.
		p.Name, p.Series, p.Period = name, "", ""
	}
	return p, store.CheckSpelling("crawl", p.Name)
}

// findTables gives p a reader for each of the folder's files that it is restored from.
func findTables(folder reportfolder.Folder, p *store.Published) error {
	type table struct {
		file   string
		rows   *store.PublishedRows
		needed bool
	}
	tables := []table{
		{reportfolder.FetchesFile, &p.Fetches, true}, {"bodies.parquet", &p.Bodies, true},
		{"retries.parquet", &p.Retries, !folder.Old}, {"agents.parquet", &p.Agents, !folder.Old},
		{"label_rows.parquet", &p.LabelRows, len(folder.Labels) > 0}, {"undrawn.parquet", &p.Undrawn, folder.Sample != nil},
		{"documents.parquet", &p.Documents, folder.Documents.Also != nil}, {"pages.parquet", &p.Pages, folder.Documents.Also != nil},
	}
	if folder.Old {
		tables = append(tables, table{"labels.parquet", &p.OldLabels, false})
	}
	for _, t := range tables {
		switch path, err := folder.File(t.file); {
		case err != nil:
			return err
		case path == "" && t.needed:
			return fmt.Errorf("the report was made without %s, as by --no-parquet, --no-examples or --where, so it does not hold its crawl", t.file)
		case path == "":
		case t.rows == &p.Bodies:
			*t.rows = publishedRows(path, "body", func(t *input.Table, row *input.Row) ([]byte, error) {
				return []byte(row.Raw(slices.Index(t.Columns, "body"))), nil
			})
		default:
			*t.rows = publishedRows(path, "", rowAsJSON)
		}
	}
	return nil
}

// agentRows gives crawlers as agents.parquet would. It is nil if there are none.
func agentRows(agents []engine.Agent) store.PublishedRows {
	if len(agents) == 0 {
		return nil
	}
	return func(add func([]byte) error) error {
		for _, a := range agents {
			row, _ := json.Marshal(map[string]string{ // strings always encode
				"token": a.Token, "operator": a.Operator, "purpose": string(a.Purpose), "name": a.Name,
				"ai": strconv.FormatBool(a.AI), "retired": strconv.FormatBool(a.Retired), "successor": a.Successor, "fallback": a.Fallback,
			})
			if err := add(row); err != nil {
				return err
			}
		}
		return nil
	}
}

// publishedRows reads one column of a table, or all.
func publishedRows(path, column string, encode func(*input.Table, *input.Row) ([]byte, error)) store.PublishedRows {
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

// rowAsJSON leaves it to Postgres to read numbers, dates and booleans from their text.
func rowAsJSON(t *input.Table, row *input.Row) ([]byte, error) {
	cells := make(map[string]any, len(t.Columns)) // any JSON value
	for i, name := range t.Columns {
		switch {
		case name == "strata":
			cells[name] = append([]string{}, row.Texts(i)...)
		case row.Null(i):
			cells[name] = nil
		case name == "chain", name == "headers", name == "repeated_headers":
			cells[name] = json.RawMessage(row.Raw(i))
		default:
			cells[name] = row.Raw(i)
		}
	}
	return json.Marshal(cells)
}
