package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/robotscensus/robotscensus/internal/fetch"
	"github.com/robotscensus/robotscensus/internal/sample"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/seeds"
)

// ErrOutage is wrapped by the error of a crawl that stopped because its own
// network or resolver failed for longer than its patience. The origins that it could not ask stay pending.
var ErrOutage = fetch.ErrOutage

// FetchOptions say how origins are asked. The zero value has the defaults, and [fetch.Options] has the fields.
type FetchOptions = fetch.Options

// encodeOptions checks the options and gives them in their stored form.
func encodeOptions(o fetch.Options) (json.RawMessage, error) {
	if _, err := fetch.New(o); err != nil {
		return nil, err
	}
	plan, _ := o.Plan() // fetch.New has checked it
	o.Also = plan.Names()
	return json.Marshal(o)
}

// CrawlOptions describe a new crawl.
type CrawlOptions struct {
	// Name defaults to one made from the date. The name of an unfinished crawl
	// with the same list and options resumes that crawl.
	Name string
	// List says, for the report, where the origins came from.
	List  string
	Fetch FetchOptions
	// Sample, if it is set, draws the origins to ask from the list.
	Sample *Sample
}

// Crawl asks each origin of a list for /robots.txt and stores one fetch for it,
// and any other documents that the options name. If it stops early, what has arrived is stored, and the summary names the
// crawl to Resume.
func (c *Census) Crawl(ctx context.Context, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (Summary, error) {
	crawl, err := c.create(ctx, store.NewCrawl{Name: store.DatedName("crawl"), Source: store.SourceNetwork}, list, options)
	if err != nil {
		return Summary{}, err
	}
	return c.runWithStoredOptions(ctx, crawl)
}

// WouldAsk yields each origin that Crawl would ask, once. It touches neither
// the network nor a database.
func WouldAsk(list iter.Seq2[seeds.Seed, error], options FetchOptions) iter.Seq2[seeds.Seed, error] {
	return func(yield func(seeds.Seed, error) bool) {
		fetcher, err := fetch.New(options)
		if err != nil {
			yield(seeds.Seed{}, err)
			return
		}
		for seed, err := range seeds.Distinct(list) {
			if (err != nil || !fetcher.Excludes(seed.Origin.String())) && !yield(seed, err) {
				return
			}
		}
	}
}

// create stores a new crawl. The name in draft serves if the options give none.
func (c *Census) create(ctx context.Context, draft store.NewCrawl, list iter.Seq2[seeds.Seed, error], options CrawlOptions) (_ store.Crawl, err error) {
	if err := c.store.CheckName(ctx, options.Name); err != nil {
		return store.Crawl{}, err
	}
	draft.Name, draft.Numbered = cmp.Or(options.Name, draft.Name), options.Name == ""
	draft.List, draft.ToolVersion = options.List, Version()
	if draft.Options, err = encodeOptions(options.Fetch); err != nil {
		return store.Crawl{}, err
	}
	progress := c.track(Progress{Stage: "loading the list", Unit: "rows"}, nil)
	defer progress.stop()
	rows := func(yield func(seeds.Seed, error) bool) {
		for seed, err := range list {
			if progress.add(1); !yield(seed, cmp.Or(err, ctx.Err())) {
				return
			}
		}
	}
	if options.Sample != nil {
		whole, err := sample.Read(rows, options.Sample)
		if err != nil {
			return store.Crawl{}, err
		}
		defer whole.Close()
		rows, draft.Sample, draft.DrawnFrom = whole.Rows(), whole.Design, whole
	}
	return c.store.Create(ctx, draft, rows)
}

// Resume finishes a crawl with its stored options. The empty name is the
// unfinished crawl created last. A finished crawl is left as it is.
func (c *Census) Resume(ctx context.Context, name string) (Summary, error) {
	crawl, err := c.crawlToResume(ctx, name)
	if err != nil {
		return Summary{}, err
	}
	if crawl.Finished() {
		return c.summarize(ctx, crawl)
	}
	if crawl.Source == store.SourceImport {
		return Summary{}, fmt.Errorf("crawl %q is an import of %s: run the same `crawl import` again to finish it", crawl.Name, crawl.List)
	}
	if crawl.Source == store.SourceNetwork {
		return c.runWithStoredOptions(ctx, crawl)
	}
	options, err := storedOptions(crawl)
	if err != nil {
		return Summary{}, err
	}
	again := CrawlOptions{Name: crawl.Name, Fetch: options}
	if crawl.Sample != nil {
		again.Sample = &crawl.Sample.Plan
	}
	return c.Replay(ctx, replayedPath(crawl), again)
}

func (c *Census) crawlToResume(ctx context.Context, name string) (store.Crawl, error) {
	if name == "" {
		crawls, err := c.store.Crawls(ctx)
		if err != nil {
			return store.Crawl{}, err
		}
		for _, crawl := range crawls {
			if !crawl.Finished() {
				name = crawl.Name
			}
		}
	}
	return c.store.Crawl(ctx, name)
}

func storedOptions(crawl store.Crawl) (options fetch.Options, err error) {
	if err := json.Unmarshal(crawl.Options, &options); err != nil {
		return options, fmt.Errorf("the options of crawl %q: %w", crawl.Name, err)
	}
	return options, nil
}

// fetcherOf makes a fetcher that takes up a crawl of the network where it stands.
func (c *Census) fetcherOf(ctx context.Context, crawl store.Crawl) (*fetch.Fetcher, error) {
	options, err := storedOptions(crawl)
	if err != nil {
		return nil, err
	}
	options.Patience = cmp.Or(c.patience, options.Patience)
	options.AcceptFailures = options.AcceptFailures || c.acceptFailures
	fetcher, err := fetch.New(options)
	if err != nil {
		return nil, err
	}
	contacts, err := c.store.Contacts(ctx, crawl, fetch.KnownPeers)
	for _, contact := range contacts {
		fetcher.Remember(contact.FinalURL, contact.Address)
	}
	return fetcher, err
}

func (c *Census) runWithStoredOptions(ctx context.Context, crawl store.Crawl) (Summary, error) {
	fetcher, err := c.fetcherOf(ctx, crawl)
	if err != nil {
		return Summary{}, err
	}
	return c.run(ctx, crawl, fetcher)
}

// run asks all that is pending of a crawl, in this process.
func (c *Census) run(ctx context.Context, crawl store.Crawl, fetcher *fetch.Fetcher) (Summary, error) {
	release, err := c.store.Claim(ctx, crawl)
	if err != nil {
		return Summary{}, err
	}
	defer holdBallast()()
	tracker := c.track(Progress{Stage: "fetching", Unit: "origins", Done: crawl.Asked - crawl.Pending, Total: crawl.Asked}, fetcher)
	err = c.fetchAndStore(ctx, crawl, fetcher, c.store.Pending(ctx, crawl, store.WholeList), func(ctx context.Context, batch map[int64]store.Answer) error {
		if err := c.store.SaveAnswers(ctx, crawl, batch); err != nil {
			return err
		}
		for _, answer := range batch {
			if answer.Capture != nil {
				tracker.add(1)
			}
		}
		return nil
	})
	tracker.stop()
	if err == nil {
		err = c.store.Finish(ctx, crawl)
	}
	release()
	summary, summaryErr := c.summarize(ctx, crawl)
	return summary, cmp.Or(err, summaryErr)
}
