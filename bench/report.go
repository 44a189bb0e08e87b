package main

import "path/filepath"

func init() {
	register(comparison{
		order: 95, name: "report", work: "report on every corpus as one crawl, with all its Parquet files, by the wall clock",
		peer: "release " + releaseCommit + ", with its seven", unit: "origins", target: timesAsFast(3), prepare: prepareReport,
	})
}

func prepareReport(data dataset) (*contest, error) {
	return withRealOrigins(data, func(current build, origins int) (*contest, error) {
		release, err := releaseBuild(current.db)
		if err != nil {
			return nil, err
		}
		releaseOrigins, err := release.analyzeRealOrigins(data)
		return &contest{ours: reportSide(current, origins), theirs: reportSide(release, releaseOrigins)}, err
	})
}

func reportSide(b build, origins int) func() (sample, error) {
	return func() (sample, error) {
		cost, err := b.run("report", "--out", filepath.Join(b.db.dir, "report-"+b.schema))
		return sample{cost, origins}, err
	}
}

// withRealOrigins prepares a contest on a new database that holds the real origins, analyzed.
func withRealOrigins(data dataset, prepare func(current build, origins int) (*contest, error)) (sides *contest, err error) {
	db, err := openDatabase()
	if err != nil {
		return nil, err
	}
	current := currentBuild(db)
	origins, err := current.analyzeRealOrigins(data)
	if err == nil {
		sides, err = prepare(current, origins)
	}
	if err != nil {
		db.close()
		return nil, err
	}
	sides.close = db.close
	return sides, nil
}

// analyzeRealOrigins makes the crawl ready for a report, and counts its origins.
func (b build) analyzeRealOrigins(data dataset) (int, error) {
	if err := b.importRealOrigins(data); err != nil {
		return 0, err
	}
	if _, err := b.run("analyze"); err != nil {
		return 0, err
	}
	return b.db.count("SELECT count(*) FROM " + b.schema + ".fetches")
}
