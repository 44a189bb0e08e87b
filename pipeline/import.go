package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotscensus/robotscensus/pipeline/internal/store"
)

const sourceImport = "import"

// maxReaders bounds memory: a reader's buffers take up to about 20 MB.
const maxReaders = 8

// ImportOptions describe an import.
type ImportOptions struct {
	// Name defaults to one made from the date. An unfinished import is resumed
	// if it has this name or, when none is given, the same paths.
	Name string
	// Date is when saved files were fetched; the default is the time of the
	// import. WARC records keep their own dates.
	Date time.Time
	// Stdin is what the path "-" reads. The default is os.Stdin.
	Stdin io.Reader
}

// ImportSummary is what came of an import. Config.Warn hears of each damaged
// record and each file that was passed over.
type ImportSummary struct {
	Summary
	DamagedRecords, PassedFiles int64
}

// Import makes one crawl of WARC files, of folders of them, and of folders,
// tars and zips of files named after their hosts. Bad input leaves the database
// as it was. After any other error, the summary names the unfinished import.
func (c *Census) Import(ctx context.Context, paths []string, options ImportOptions) (ImportSummary, error) {
	if len(paths) == 0 {
		return ImportSummary{}, errors.New("name a path to import")
	}
	if err := c.checkName(ctx, options.Name); err != nil {
		return ImportSummary{}, err
	}
	job := &importJob{census: c, options: options, notices: importNotices{warn: c.warn}}
	var err error
	if job.inputs, err = listInputs(paths, job.notices.passed); err != nil {
		return ImportSummary{}, err
	}
	draft := draftImport(paths, options)
	crawl, created, err := c.store.BeginImport(ctx, draft)
	if err != nil {
		return ImportSummary{}, err
	}
	release, err := c.store.Claim(ctx, crawl)
	if err != nil {
		return ImportSummary{}, err
	}
	defer release()
	// Another process may have finished it while we waited for the claim.
	if job.crawl, err = c.store.Crawl(ctx, crawl.Name); err != nil {
		return ImportSummary{}, err
	}
	if job.crawl.Finished() || job.crawl.ID != crawl.ID {
		return ImportSummary{}, store.NameTaken(crawl.Name)
	}

	err = job.run(ctx, draft)
	if errors.Is(err, store.ErrNothingStaged) {
		err = badInput{fmt.Errorf("%s: nothing to import: no file named after a host, and no WARC response for /robots.txt%s",
			describePaths(paths), job.notices.hint())}
	}
	if _, bad := errors.AsType[badInput](err); bad && ctx.Err() == nil {
		if created {
			_, removeErr := c.store.Remove(ctx, crawl)
			err = errors.Join(err, removeErr)
		}
		return ImportSummary{}, err
	}
	if _, reading := errors.AsType[readFailure](err); err != nil && !reading {
		err = fmt.Errorf("store the import in the database: %w", err)
	}
	job.notices.flush()
	summary, summaryErr := c.summarize(ctx, crawl)
	return ImportSummary{summary, job.notices.damagedRecords, job.notices.passedFiles}, cmp.Or(err, summaryErr)
}

// badInput is an error that running the same import again cannot mend.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

// readFailure is the error of a disk or a pipe, which may mend.
type readFailure struct{ error }

func (r readFailure) Unwrap() error { return r.error }

// draftImport lets the hash of the paths stand for that of the origins until
// those are known.
func draftImport(paths []string, options ImportOptions) store.NewCrawl {
	hash := sha256.New()
	for _, path := range paths {
		fmt.Fprintf(hash, "%q", absolutePath(path))
	}
	draft := store.NewCrawl{
		Name: cmp.Or(options.Name, "import-"+today()), Numbered: options.Name == "", Source: sourceImport,
		List: describePaths(paths), ListSHA256: fmt.Sprintf("%x", hash.Sum(nil)), Options: json.RawMessage("{}"), ToolVersion: Version(),
	}
	if !options.Date.IsZero() {
		draft.Options = fmt.Appendf(nil, `{"date": %q}`, options.Date.UTC().Format(time.RFC3339))
	}
	return draft
}

// describePaths is for reports, which should not tell where a user keeps files.
func describePaths(paths []string) string {
	const shown = 10
	var names []string
	for _, path := range paths[:min(len(paths), shown)] {
		names = append(names, inputName(filepath.Base(absolutePath(path))))
	}
	if len(paths) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-shown))
	}
	return strings.Join(names, ", ")
}

// An importJob is one run of an import.
type importJob struct {
	census   *Census
	crawl    store.Crawl
	options  ImportOptions
	inputs   []importInput
	notices  importNotices
	progress importProgress
}

func (j *importJob) run(ctx context.Context, draft store.NewCrawl) error {
	if j.options.Stdin == nil {
		j.options.Stdin = os.Stdin
	}
	versions := make([]string, len(j.inputs))
	for i := range j.inputs {
		if in := &j.inputs[i]; in.kind == bodiesInput && in.version != "" {
			in.version += " " + j.date().String()
		}
		versions[i] = j.inputs[i].version
	}
	staged, err := j.census.store.KeepStaged(ctx, j.crawl, versions)
	if err != nil {
		return err
	}
	j.progress.begin(j.census.progress, j.inputs, staged)

	readers, reading := errgroup.WithContext(ctx)
	readers.SetLimit(min(runtime.GOMAXPROCS(0), maxReaders))
	for i := 0; i < len(j.inputs) && reading.Err() == nil; i++ {
		if _, done := slices.BinarySearch(staged, i); done {
			continue
		}
		readers.Go(func() error {
			return j.census.store.Stage(reading, j.crawl, i, func(stager *store.Stager) (string, error) {
				return j.read(reading, &j.inputs[i], stager)
			})
		})
	}
	if err := cmp.Or(readers.Wait(), ctx.Err()); err != nil {
		return err
	}

	j.census.progress(Progress{Stage: "storing", Unit: "imports", Total: 1})
	resolution := store.Resolution{NewCrawl: draft, Inputs: len(j.inputs), Overruled: func(origin string, input, by int) {
		j.notices.passed(fmt.Sprintf("the file for %s in %s", origin, j.inputs[input].name()), j.inputs[by].name()+" has a later one")
	}}
	for i, in := range j.inputs {
		if in.kind == bodiesInput {
			resolution.Watched = append(resolution.Watched, i)
		}
	}
	resolution.Provenance = store.Provenance{ImportKind: store.FromWARC, Observed: store.ObservedHeaders, DatedBy: store.DatedBySource}
	if len(resolution.Watched) > 0 {
		resolution.Provenance = store.Provenance{ImportKind: store.FromMixed, Observed: store.ObservedBodies, DatedBy: store.DatedByUser}
		if len(resolution.Watched) == len(j.inputs) {
			resolution.ImportKind = store.FromFiles
		}
		if j.options.Date.IsZero() {
			resolution.DatedBy = store.DatedByImport
		}
	}
	if err := j.census.store.FinishImport(ctx, j.crawl, resolution); err != nil {
		return err
	}
	j.census.progress(Progress{Stage: "storing", Unit: "imports", Done: 1, Total: 1})
	return nil
}

// date is that of saved files. It is the same for every run of one import.
func (j *importJob) date() time.Time {
	if j.options.Date.IsZero() {
		return j.crawl.StartedAt.UTC()
	}
	return j.options.Date.UTC()
}
