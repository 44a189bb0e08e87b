package main

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/robotscensus/robotscensus/pipeline"
	"github.com/robotscensus/robotscensus/seeds"
)

func init() {
	register(comparison{
		order: 74, name: "troubled", work: "one worker's crawl under every kind of trouble at once", peer: "the same with none", unit: "origins",
		once: true, prepare: prepareTroubled,
	})
}

const troubledOrigins = 20_000

// troubledKinds are the hosts of a troubledWeb, with what is to be stored of each. The rest are of the first kind.
var troubledKinds = []struct {
	name    string
	origins int
	want    string // a condition on fetches
}{
	{"site", 0, "outcome = 'file' AND answered = origin"},
	{"cdn", 600, "outcome = 'file'"},
	{"refusing", 10, "status = 429"},
	{"parked", 200, "failure = 'timeout'"},
	{"silent", 200, "failure = 'timeout'"},
	{"stalling", 100, "outcome = 'file' AND answered LIKE 'http:%'"},
	{"resetting", 100, "outcome = 'file' AND answered LIKE 'http:%'"},
	{"moved", 5000, "outcome = 'file' AND redirects = 1"},
	{"dead", 400, "failure = 'dns'"},
	{"lame", 100, "failure = 'dns'"},
}

func prepareTroubled(dataset) (*contest, error) {
	db, err := openDatabase()
	if err != nil {
		return nil, err
	}
	return &contest{
		ours:   func() (sample, error) { return crawlByWorker(db, "troubled") },
		theirs: func() (sample, error) { return crawlByWorker(db, "clean") },
		close:  db.close,
		check: func() (string, error) {
			for _, kind := range troubledKinds {
				wrong, err := db.count(fmt.Sprintf("SELECT count(*) FROM fetches WHERE host LIKE '%s-%%' AND (%s) IS NOT TRUE", kind.name, kind.want))
				if err != nil {
					return "", err
				}
				if wrong > 0 {
					return "", fmt.Errorf("%d hosts of the kind %q do not have %s", wrong, kind.name, kind.want)
				}
			}
			retries, err := db.count("SELECT count(*) FROM retries WHERE crawl = 'troubled'")
			return fmt.Sprintf("every outcome is right, after %d retries", retries), err
		},
	}, nil
}

// crawlByWorker times a crawl with the default limits, from its list to its measures.
func crawlByWorker(db *database, name string) (sample, error) {
	w, err := startWeb(webPlan{Resolver: name})
	if err != nil {
		return sample{}, err
	}
	defer w.close()
	var kinds []string
	for _, kind := range troubledKinds {
		for i := 0; i < kind.origins && name == "troubled"; i++ {
			kinds = append(kinds, kind.name)
		}
	}
	for len(kinds) < troubledOrigins {
		kinds = append(kinds, troubledKinds[0].name)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	list := func(yield func(seeds.Seed, error) bool) {
		for i, kind := range kinds {
			if !yield(seeds.Seed{Origin: seeds.Origin{Scheme: "https", Host: fmt.Sprintf("%s-%d.test", kind, i)}, Bare: true}, nil) {
				return
			}
		}
	}
	options := pipeline.FetchOptions{ConnectTo: w.ConnectTo, Resolver: w.Resolver, CACert: w.CACert, AllowPrivate: true, Fallback: []string{"http"}}

	var worker sync.WaitGroup
	defer worker.Wait()
	ctx, stop := context.WithTimeout(context.Background(), time.Hour)
	defer stop()
	cost, err := timed(wallTime, func() error {
		_, err := db.Enqueue(ctx, list, pipeline.CrawlOptions{Name: name, Fetch: options})
		worker.Go(func() { _ = db.Work(ctx, pipeline.WorkOptions{Logger: slog.New(slog.DiscardHandler)}) })
		for left := 1; err == nil && left > 0 && ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			left, err = db.count("SELECT count(*) FROM crawls WHERE analyzer_version IS NULL")
		}
		return err
	})
	if err != nil {
		return sample{}, err
	}
	stored, err := db.count("SELECT count(*) FROM fetches WHERE crawl = '" + name + "'")
	return sample{cost, stored}, err
}
