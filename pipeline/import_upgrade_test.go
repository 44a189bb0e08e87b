package pipeline_test

import (
	"os"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/internal/warc/warctest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestImportsOfAReleasedDatabase(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t), folder: t.TempDir()}
	dump, err := os.ReadFile("testdata/schema-4.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump)+`
		UPDATE stored_crawls SET source = 'import', queued = false, options = '{"date": "2024-01-07T00:00:00Z"}';
		UPDATE stored_fetches SET headers = '{}', address = NULL WHERE origin = 'http://a.test';
		DO $$ BEGIN EXECUTE (SELECT format('CREATE TABLE staged_answers_%s (id bigint)', id) FROM stored_crawls WHERE name = 'queued'); END $$`)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()

	f.run("queued", f.file("1.warc", warctest.OK(robotsOf("a.example"), "resumed")))
	f.want("SELECT name, import_kind, observed, dated_by FROM crawls ORDER BY 1", "july|files|bodies|user", "june|mixed|bodies|user", "queued|warc|headers|source")
}
