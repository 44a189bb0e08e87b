package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/robotscensus/robotscensus/internal/reportfolder"
	"github.com/robotscensus/robotscensus/internal/store"
)

const sourceImport = "import"

// ImportSummary is what came of an import. Config.Warn hears of each damaged
// record and each file that was passed over, and why rows were.
type ImportSummary struct {
	Summary                     // of the last crawl that was made
	DamagedRecords, PassedFiles int64
	PassedRows                  int64 // of tables
	// SetAside counts the answers that lost to a later one for their origin, in the same crawl.
	SetAside int64
	Carried  int64
	Crawls   []Summary // each crawl that was made, in the order of their dates
}

// Import makes one crawl, or one for each period, of WARC and WACZ files, of
// tables of answers, and of files named after their hosts; or it restores the
// crawl of a report's folder. Damage that can be read past is no error: see
// DamagedRecords. Other bad input leaves the database as it was. After
// any other error, the summary names the unfinished import.
func (c *Census) Import(ctx context.Context, paths []string, options ImportOptions) (ImportSummary, error) {
	if len(paths) == 0 {
		return ImportSummary{}, errors.New("name a path to import")
	}
	if slices.ContainsFunc(paths, reportfolder.IsFolder) {
		return c.importReports(ctx, paths, options)
	}
	job := &importJob{census: c, options: options, notices: importNotices{warn: c.warn}}
	err := job.prepare(ctx, paths)
	if err != nil {
		return ImportSummary{}, err
	}
	crawl, created, err := c.store.BeginImport(ctx, job.draft)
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

	resolved, err := job.run(ctx)
	switch {
	case errors.Is(err, store.ErrNothingStaged):
		err = badInput{fmt.Errorf("%s: nothing to import: no file named after a host, and no WARC response or row for /robots.txt%s",
			describePaths(paths), job.notices.hint())}
	case errors.Is(err, ErrNameTaken):
		err = badInput{err}
	}
	if _, bad := errors.AsType[badInput](err); bad && ctx.Err() == nil {
		if created {
			_, removeErr := c.store.Remove(ctx, crawl)
			err = errors.Join(err, removeErr)
		}
		return ImportSummary{}, err
	}
	job.notices.flush()
	if err == nil {
		s, err := c.summarizeImport(ctx, resolved.Crawls)
		s.DamagedRecords, s.PassedFiles, s.PassedRows = job.notices.damagedRecords, job.notices.passedFiles, job.notices.passedRows
		s.SetAside, s.Carried = resolved.SetAside+job.datedApart, resolved.Carried
		return s, err
	}
	if _, reading := errors.AsType[readFailure](err); !reading {
		err = fmt.Errorf("store the import in the database: %w", err)
	}
	unfinished, _ := c.summarize(ctx, crawl) // it has the name whatever else fails
	return ImportSummary{Summary: unfinished}, err
}

func (c *Census) summarizeImport(ctx context.Context, names []string) (s ImportSummary, err error) {
	for i := 0; i < len(names) && err == nil; i++ {
		s.Summary, err = c.summarize(ctx, store.Crawl{Name: names[i], Source: sourceImport})
		s.Crawls = append(s.Crawls, s.Summary)
	}
	return s, err
}

// badInput is an error that running the same import again cannot mend.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

// readFailure is the error of a disk or a pipe, which may mend.
type readFailure struct{ error }

func (r readFailure) Unwrap() error { return r.error }
