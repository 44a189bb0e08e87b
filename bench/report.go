package main

import "path/filepath"

func init() {
	register(comparison{
		order: 90, name: "report", work: "report on every corpus as one crawl, with all its Parquet files, by the wall clock",
		peer: "release " + releaseCommit + ", with its seven", unit: "origins", target: timesAsFast(3), prepare: prepareReport,
	})
}

func prepareReport(data dataset) (_ *contest, err error) {
	db, err := openDatabase()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			db.close()
		}
	}()
	release, err := releaseBuild(db)
	if err != nil {
		return nil, err
	}
	sides := &contest{close: db.close}
	if sides.ours, err = reportSide(currentBuild(db), data); err != nil {
		return nil, err
	}
	sides.theirs, err = reportSide(release, data)
	return sides, err
}

func reportSide(b build, data dataset) (func() (sample, error), error) {
	origins, err := b.analyzeRealOrigins(data)
	return func() (sample, error) {
		cost, err := b.run("report", "--out", filepath.Join(b.db.dir, "report-"+b.schema))
		return sample{cost, origins}, err
	}, err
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
