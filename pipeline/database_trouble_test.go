package pipeline_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestTheDatabasesOwnTroubleIsNamed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for condition, want := range map[string]string{"disk_full": "disk is full", "crash_shutdown": "was killed", "check_violation": "store answers"} {
		pgtest.Exec(t, f.url, `
			CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE `+condition+`; END $$;
			CREATE OR REPLACE TRIGGER fail BEFORE INSERT ON stored_fetches EXECUTE FUNCTION fail()`)
		_, err := f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Fetch: serveWeb(t, http.NotFound)})
		if first, _, _ := strings.Cut(f.Explain(t.Context(), err).Error(), ":"); !strings.Contains(first, want) {
			t.Errorf("%s: got %q, want %q", condition, first, want)
		}
	}
	if err := f.Explain(t.Context(), io.ErrUnexpectedEOF); err.Error() != io.ErrUnexpectedEOF.Error() {
		t.Errorf("a file that ends early was put down to the server: %v", err)
	}
}

func TestAServersTransactionTimeoutHoldsOnlyForUsersQueries(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	if pgtest.Rows(t, f.url, "SELECT count(*) FROM pg_settings WHERE name = 'transaction_timeout'") == "0" {
		t.Skip("transaction_timeout is new in Postgres 17")
	}
	limited, err := url.Parse(f.url)
	f.check(err)
	limited.RawQuery += "&transaction_timeout=1min"
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: limited.String()})
	f.check(err)
	pgtest.Exec(t, f.url, "ALTER TABLE stored_fetches ADD CHECK (current_setting('transaction_timeout') = '0')")
	_, err = f.Crawl(t.Context(), listOf(numberedHosts(1)), pipeline.CrawlOptions{Fetch: serveWeb(t, http.NotFound)})
	f.check(err)
	if got, err := f.export("SHOW transaction_timeout", pipeline.CSV); err != nil || !strings.Contains(got, "1min") {
		t.Errorf("a user's query has %q, %v", got, err)
	}
}
