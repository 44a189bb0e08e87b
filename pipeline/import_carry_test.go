package pipeline_test

import (
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
)

func TestCarryFollowsASiteBetweenSchemes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := f.split("month", true, f.file("answers.csv", `url,date,status,body
http://back.example,2024-01-05,200,Allow: /
https://back.example,2024-02-05,200,Allow: /
http://back.example,2024-04-05,200,Allow: /
http://both.example,2024-01-05 10:00,200,Allow: /
https://both.example,2024-01-05 10:01,200,Allow: /
https://both.example,2024-03-05,200,Allow: /
http://midmonth.example,2024-01-05,200,Allow: /
https://midmonth.example,2024-01-20,200,Allow: /
http://port.example:8080,2024-01-05,200,Allow: /
https://port.example,2024-04-05,200,Allow: /
https://upgrade.example,2024-01-05,200,Allow: /
http://upgrade.example,2024-04-05,301,
`))
	f.check(err)
	f.want("SELECT origin, string_agg(right(crawl, 1), '' ORDER BY crawl) FROM fetches GROUP BY host, origin ORDER BY host, origin",
		"http://back.example|14", "https://back.example|23", "http://both.example|12", "https://both.example|1234",
		"http://midmonth.example|1", "https://midmonth.example|1234", "http://port.example:8080|1234", "https://port.example|4",
		"http://upgrade.example|4", "https://upgrade.example|1234")
}

// Earlier releases carried both schemes of a site that had moved.
func TestPairingByHostPrefersTheFreshAnswer(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.run("old", f.file("old.csv", `url,date,status,body
http://up.example,2024-01-05,200,Allow: /
https://down.example,2024-01-05,200,Allow: /
http://gone.example,2024-01-05,200,Allow: /
`))
	f.run("new", f.file("new.csv", `url,date,status,body
http://up.example,2024-01-05,200,Allow: /
https://up.example,2024-03-05,200,Disallow: /
https://down.example,2024-01-05,200,Allow: /
http://down.example,2024-02-05,200,Disallow: /
http://gone.example,2024-01-05,200,Allow: /
https://gone.example,2024-03-05,404,
`))
	pgtest.Exec(t, f.url, `UPDATE stored_fetches SET carried = true WHERE crawl = 'new' AND fetched_at < '2024-03-01';
		UPDATE stored_crawls SET analyzed_fetches = asked`)
	f.want("SELECT state, old_origin, new_origin FROM pairs('old', 'new', 'host') WHERE state <> 'set_aside' ORDER BY host",
		"compared|https://down.example|http://down.example", "lost_file|http://gone.example|https://gone.example", "compared|http://up.example|https://up.example")
}
