package main

func init() {
	register(comparison{
		order: 65, name: "analyze-release", work: "the command analyze on every corpus as one crawl, by the wall clock",
		peer: "release " + releaseCommit, unit: "rule rows", target: timesTheCost(1.25), prepare: prepareAnalyzeRelease,
	})
}

func prepareAnalyzeRelease(data dataset) (_ *contest, err error) {
	db, err := openDatabase()
	if err != nil {
		return nil, err
	}
	release, err := releaseBuild(db)
	if err != nil {
		db.close()
		return nil, err
	}
	return &contest{ours: analyzeSide(currentBuild(db), data), theirs: analyzeSide(release, data), close: db.close}, nil
}

// analyzeSide leaves its tables empty, so that every round analyzes every body.
func analyzeSide(b build, data dataset) func() (sample, error) {
	return func() (s sample, err error) {
		if err := b.importRealOrigins(data); err != nil {
			return s, err
		}
		if s.cost, err = b.run("analyze"); err != nil {
			return s, err
		}
		if s.work, err = b.db.count("SELECT count(*) FROM " + b.schema + ".stored_rules"); err != nil {
			return s, err
		}
		if _, err := b.run("crawl", "remove", realCrawl); err != nil {
			return s, err
		}
		return s, b.db.exec("VACUUM")
	}
}
