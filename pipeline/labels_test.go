package pipeline_test

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) crawlHostsToLabel() {
	bodies := map[string]string{}
	for host := range strings.FieldsSeq("a.test www.a.test www.b.test x.a.test y.x.a.test tax.gov.uk") {
		bodies[host] = ""
	}
	f.crawlBodies("c", bodies)
}

func TestLabels(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlHostsToLabel()
	for _, c := range []struct {
		name, match, table string
		want               string // host=value*weight of the label n
		warning            string
	}{
		{"with or without www", "", "host,n\na.test,6\nb.test,1", "a.test=6*3 www.a.test=6*3 www.b.test=1*1", ""},
		{"exactly first", "", "host,n\na.test,6\nhttp://WWW.a.test:8080/page,1", "a.test=6*6 www.a.test=1*1", ""},
		{"an empty cell is no label", "", "host,m,n\na.test,x,6\nwww.a.test,x,", "a.test=6*6", ""},
		{"subdomains", "domain", "host,n\nwww.a.test,8", "a.test=8*2 www.a.test=8*2 x.a.test=8*2 y.x.a.test=8*2", ""},
		{"the nearest parent", "domain", "host,n\na.test,8\nx.a.test,2", "a.test=8*4 www.a.test=8*4 x.a.test=2*1 y.x.a.test=2*1", ""},
		{"a public suffix", "domain", "host,n\ngov.uk,1", "tax.gov.uk=1*1", ""},
		{"its www is one site", "domain", "host,n\nwww.gov.uk,1", "", ""},
		{"a repeated row", "", "host,n\nb.test,2\nB.test,2", "www.b.test=2*2", "left out 1 row that repeats"},
		{"a host in two rows", "", "host,n\nb.test,2\nb.test,x", "www.b.test=2*2 www.b.test=x*", "b.test is on lines 2 and 3"},
		{"two pages of a host", "", "url,n\nb.test/1,2\nb.test/2,2", "www.b.test=2*4", "its weights add up"},
		{"a row with two hosts", "", `[{"domains": ["b.test", "x.a.test"], "N": 4}, {"domains": ["tax.gov.uk"], "N": 1}]`, "tax.gov.uk=1*1 www.b.test=4*2 x.a.test=4*2", ""},
		{"shifted cells", "", "host,name,n\nb.test,Smith, Jones,1\nx.a.test,Lee,2\ntax.gov.uk,,", "x.a.test=2*2", "line 2: the row has 4 cells"},
		{"text stays text", "", "host,n\nb.test,\"{'\"\"\x00\"", `www.b.test={'"\x00*`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			f.t, f.warnings = t, nil
			_, err := f.AddLabels(t.Context(), f.file("sites.csv", c.table), pipeline.LabelOptions{Match: c.match, SkipBadRows: c.name == "shifted cells"})
			f.check(err)
			f.want(`SELECT coalesce(string_agg(concat(host, '=', value, '*', weight), ' ' ORDER BY host, value), '') FROM labels WHERE label = 'n'`, c.want)
			if said := strings.Join(f.warnings, "\n"); !strings.Contains(said, c.warning) || (said == "") != (c.warning == "") {
				t.Errorf("warned %q, want %q", said, c.warning)
			}
		})
	}
}

func TestLabelsRefuse(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlHostsToLabel()
	add := func(name, table string) error {
		_, err := f.AddLabels(t.Context(), f.file(name, table), pipeline.LabelOptions{})
		return err
	}
	f.check(add("first.csv", "host,Daily visits\nx.a.test,1"))
	f.check(add("second.csv", "host,daily_visits\nb.test,2"))
	for _, c := range []struct{ name, file, table, want string }{
		{"hosts alone", "first.csv", "a.test\nb.test", "no column beside the hosts"},
		{"no rows", "first.csv", "host,n\n", "no row has a host"},
		{"one name twice", "first.csv", "host,Org name,org_name\na.test,x,y", "columns 2 and 3 are both called"},
		{"a host of another set", "first.csv", "host,DAILY VISITS\nwww.b.test,3", `the set "second" already gives www.b.test the label "daily visits"`},
	} {
		if err := add(c.file, c.table); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	f.want(`SELECT * FROM weights('c', 'dailyVisits') ORDER BY 1`, "http://www.b.test|2", "http://x.a.test|1")

	f.check(add("first.csv", "host,daily visits\na.test,1\n\nunasked.test,-4"))
	for query, want := range map[string]string{
		"weights('c', 'daily visits')": `first.csv: line 4: "-4" is no weight`,
		"weights('c', 'stratum')":      "a stratum is no weight",
		"label_named('size')":          `no label is called "size": there are "daily visits", "rank", "stratum"`,
	} {
		if _, err := f.export("SELECT * FROM "+query, pipeline.CSV); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

func TestAListGivesLabelsUntilATableDoes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.crawlBodies("c", map[string]string{"a.test": "", "b.test": ""})
	f.want(`UPDATE stored_fetches SET strata = '{news,shops}', rank = 7 WHERE host = 'a.test'`)
	const query = `SELECT host, label, value, weight FROM labels ORDER BY 1, 2, 3`
	f.want(query, "a.test|rank|7|7", "a.test|stratum|news|", "a.test|stratum|shops|")
	_, err := f.AddLabels(t.Context(), f.file("top.csv", "Rank,Domain\n1,b.test"), pipeline.LabelOptions{})
	f.check(err)
	f.want(query, "a.test|rank|7|7", "a.test|stratum|news|", "a.test|stratum|shops|", "b.test|rank|1|1")
}
