package pipeline_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// importSample draws from 1,000 large sites and 50 small ones, which are also in the stratum large.
// So many of the large ones that are drawn, and of the small ones, block GPTBot.
func (f *fixture) importSample(name string, plan *pipeline.Sample, large, small int) {
	f.t.Helper()
	list, answers := "host,stratum\n", "host,body\n"
	for i := range 1000 {
		list += fmt.Sprintf("l%d.example,large\n", i)
	}
	for i := range 50 {
		list += fmt.Sprintf("s%d.example,large\ns%[1]d.example,small\n", i)
	}
	blocking := map[byte]int{'l': large, 's': small}
	for row, err := range pipeline.WouldAsk(pipeline.Drawn(listOf(list), plan), pipeline.FetchOptions{}) {
		f.check(err)
		body := "User-agent: *\nAllow: /\n"
		if blocking[row.Origin.Host[0]]--; blocking[row.Origin.Host[0]] >= 0 {
			body = blocksGPTBot
		}
		answers += fmt.Sprintf("%s,\"%s\"\n", row.Origin.Host, body)
	}
	_, err := f.Import(f.t.Context(), []string{f.file(name+".csv", answers)}, pipeline.ImportOptions{Name: name, List: importList(list), Sample: plan})
	f.check(err)
}

// labelSample gives the large sites 1 visit, and the small ones 20.
func (f *fixture) labelSample() {
	labels := "host,kind,visits\n"
	for i := range 1000 {
		labels += fmt.Sprintf("l%d.example,l,1\ns%[1]d.example,s,20\n", i)
	}
	f.addLabels("labels.csv", labels)
}

// wantEstimates checks GPTBot's rows of estimates.csv, to four decimals.
func (f *fixture) wantEstimates(files map[string]string, want string) {
	f.t.Helper()
	var got []string
	for line := range strings.Lines(files["estimates.csv"]) {
		if cells := strings.Split(strings.TrimSpace(line), ","); cells[1] == "gptbot" {
			for i, cell := range cells {
				if x, err := strconv.ParseFloat(cell, 64); err == nil {
					cells[i] = fmt.Sprint(math.Round(x*1e4) / 1e4)
				}
			}
			got = append(got, strings.Join(cells, ","))
		}
	}
	if strings.Join(got, " ") != want || !strings.HasPrefix(files["estimates.csv"], "value,agent,share,low,high\n") {
		f.t.Errorf("the estimates are %q, want %q", got, want)
	}
}

// The intervals are those of TestEstimate.
func TestAStratifiedSampleEstimatesItsList(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.importSample("c", &pipeline.Sample{Size: 100, PerStratum: true, Seed: "3"}, 20, 30)
	f.want("SELECT size, seed, place, stratum, listed, drawn, weight FROM samples ORDER BY place", "100|3|1|small|50|50|1", "100|3|2|large|1000|100|10")
	files := f.report(pipeline.ReportOptions{})
	f.want("SELECT count(*), sum(weight) FROM draws", "150|1050")
	f.wantEstimates(files, "all,gptbot,0.219,0.158,0.2993")
	f.wantWords(files["stances.csv"], "\nall,gptbot,blocked,50,230\n")
	f.wantWords(files.markdown(), "150 of the 1,050 listed, up to 100 from each stratum", "50 of 150 origins (33.3%; 21.9% estimated) block GPTBot",
		"The estimate for the list is 21.9% (95% interval 15.8% to 29.9%).",
		"such as Content-Signal. The estimate for the list is 21.9% (95% interval 15.8% to 29.9%).", "Median in those files of the sample")
	f.wantEstimates(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("stratum", "")}), "large,gptbot,0.219,0.158,0.2993 small,gptbot,0.6,0.6,0.6")

	f.wantNowhere(map[string]string{"manifest.json": f.report(pipeline.ReportOptions{NoExamples: true})["manifest.json"]}, "small") // a stratum can be a site's name

	f.labelSample()
	f.wantEstimates(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("", "", "stratum=Small")}), "all,gptbot,0.6,0.6,0.6")
	// Origins that were not drawn could be of the kind s too, so it has Wilson's interval at the size 50 * 149/150 / (1 - 150/1050).
	f.wantEstimates(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("kind", "")}), "l,gptbot,0.2,0.136,0.2843 s,gptbot,0.6,0.4715,0.7161")
	// The weights add up to 2,000 and their corrected squares to 100 * 10² * 0.9, so Wilson's interval is at the size 2,000² / 9,000.
	f.wantEstimates(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("", "visits")}), "all,gptbot,0.4,0.3555,0.4462")
	f.wantEstimates(f.report(pipeline.ReportOptions{NoParquet: true, Focus: focusOn("kind", "visits")}), "l,gptbot,0.2,0.1362,0.2838 s,gptbot,0.6,0.4719,0.7157")

	folder := t.TempDir()
	for name, content := range files {
		f.check(os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	restored := newFixture(t)
	restored.run("", folder)
	again := restored.report(pipeline.ReportOptions{})
	for _, name := range []string{"report.md", "appendix.md", "estimates.csv", "samples.parquet", "draws.parquet"} {
		if files[name] == "" || again[name] != files[name] {
			t.Errorf("the restored crawl gives another %s", name)
		}
	}
}

// Each origin of a sample must weigh what it does in the whole list, whichever of the origins that share its rows were drawn.
func TestASampleDividesAWeightAmongTheWholeList(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	list, answers, byHost, byDomain := "", "url,body\n", "host,by_host\n", "host,by_domain\nco.uk,1000\n"
	for i := range 8 {
		for _, pattern := range []string{
			"http://a%d.example", "https://a%d.example", "https://www.a%d.example", "https://x.a%d.example", "https://y.x.a%d.example", "https://z.a%d.example", "https://b%d.co.uk",
		} {
			origin := fmt.Sprintf(pattern, i)
			list, answers = list+origin+"\n"+origin+"\n", answers+origin+"/robots.txt,\""+blocksGPTBot+"\"\n"
		}
		byHost += fmt.Sprintf("a%d.example,30\n", i)
		byDomain += fmt.Sprintf("a%d.example,100\nx.a%[1]d.example,7\n", i)
	}
	plan := &pipeline.Sample{Size: 20}
	for _, options := range []pipeline.ImportOptions{{Name: "whole"}, {Name: "answered", Sample: plan}, {Name: "listed", Sample: plan, List: importList(list)}} {
		_, err := f.Import(t.Context(), []string{f.file(options.Name+".csv", answers)}, options)
		f.check(err)
	}
	excluded := pipeline.FetchOptions{Exclude: []string{"example", "co.uk"}, ConnectTo: []string{"::127.0.0.1:1"}}
	_, err := f.Crawl(t.Context(), listOf(list), pipeline.CrawlOptions{Name: "crawled", Sample: plan, Fetch: excluded})
	f.check(err)
	folder := t.TempDir()
	_, err = f.Report(t.Context(), pipeline.ReportOptions{Crawl: "listed", Out: folder})
	f.check(err)
	_, err = f.Import(t.Context(), []string{folder}, pipeline.ImportOptions{Name: "restored"})
	f.check(err)

	f.addLabels("by_host.csv", byHost)
	_, err = f.AddLabels(t.Context(), f.file("by_domain.csv", byDomain), pipeline.LabelOptions{Match: "domain"})
	f.check(err)
	f.want("SELECT DISTINCT label, value, weight FROM labels WHERE crawl = 'listed' ORDER BY 1, 3", "by_domain|7|3.5", "by_domain|100|25", "by_domain|1000|125", "by_host|30|10")
	for _, crawl := range []string{"answered", "listed", "crawled", "restored"} {
		f.want("SELECT origin, label, weight FROM labels WHERE crawl = '"+crawl+"' ORDER BY 1, 2", pgtest.Rows(t, f.url,
			"SELECT origin, label, weight FROM labels WHERE crawl = 'whole' AND origin IN (SELECT origin FROM fetches WHERE crawl = 'listed') ORDER BY 1, 2"))
	}
}

// Of the large sites 10 in 100 begin to block, and of the small ones 5 in 50 stop. The first interval is that of TestDifference.
// The others are Tango's at the effective sizes 1,050² / 9,000 and 2,000² / 9,000, by the same program.
func TestChangesAndTrendsOfSamplesEstimateTheirLists(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.importSample("old", &pipeline.Sample{Size: 100, PerStratum: true}, 20, 30)
	f.importSample("new", &pipeline.Sample{Size: 100, PerStratum: true}, 30, 25)
	f.importSample("whole", nil, 20, 30)
	f.labelSample()
	changes := func(now string, options pipeline.ChangesOptions, parts ...string) {
		t.Helper()
		options.Out = t.TempDir()
		_, err := f.Changes(t.Context(), "old", now, options)
		f.check(err)
		f.wantOutsideSQL(filepath.Join(options.Out, "changes.md"), parts...)
	}
	trend := func(now string, options pipeline.TrendOptions, parts ...string) string {
		t.Helper()
		options.Out = t.TempDir()
		_, err := f.Trend(t.Context(), []string{"old", now}, options)
		f.check(err)
		f.wantOutsideSQL(filepath.Join(options.Out, "trend.md"), parts...)
		return options.Out
	}
	const rise = "That is a rise: the paired difference is estimated at +9.0 points (95% interval +4.9 to +15.7)."
	const byVisits = "That is no clear change: the paired difference is 0 points by weight (95% interval −3.0 to +3.0)."
	visits := &pipeline.Selection{Weight: "visits"}

	changes("new", pipeline.ChangesOptions{Selection: &pipeline.Selection{By: "stratum"}}, "Each crawl is a random sample of 150 of the 1,050 origins listed, drawn by strata",
		"to 55 of 150 (36.7%; 31.0% estimated). "+rise, "10 began and 5 stopped. "+rise, "−10.0 estimated<br>exact")
	changes("new", pipeline.ChangesOptions{Selection: visits}, byVisits, "10 began and 5 stopped. "+byVisits)
	changes("new", pipeline.ChangesOptions{ByHost: true}, "estimated at +9.0 points (95% interval +4.3 to +15.6)")
	changes("whole", pipeline.ChangesOptions{}, "The crawls were not drawn alike", "`whole` is a whole list", "50 of 150 (33.3%; 21.9% estimated)")

	out := trend("new", pipeline.TrendOptions{Panel: true}, rise, "by any means: 50 of 150 (33.3%; 21.9% estimated)", "`trend.csv` counts the sample alone")
	f.wantInFile(filepath.Join(out, "trend-tokens.csv"), ",gptbot,true,55,150,0.3095")
	trend("new", pipeline.TrendOptions{Panel: true, Selection: visits}, byVisits)
	trend("whole", pipeline.TrendOptions{}, "not drawn alike", "50 of 150 (33.3%; 21.9% estimated)", "50 of 1,050 (4.8%)")
}

func TestCrawlsOfASampleRecordItsDesign(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, blocksGPTBot) })
	list := "http://a.example\nhttp://b.example\nhttp://a.example\nhttp://c.example\nhttp://d.example\n"
	options := func(name string, plan *pipeline.Sample) pipeline.CrawlOptions {
		return pipeline.CrawlOptions{Name: name, Fetch: web, Sample: plan}
	}
	for name, plan := range map[string]*pipeline.Sample{"two": {Size: 2}, "all": {Size: 9}, "plain": nil} {
		_, err := f.Crawl(t.Context(), listOf(list), options(name, plan))
		f.check(err)
	}
	// Wilson's lower limit for all of n is n / (n + 1.96²). For 2 drawn from 4, n is (2 - 1) / (1 - 2/4).
	f.wantEstimates(f.report(pipeline.ReportOptions{Crawl: "two", NoParquet: true}), "all,gptbot,1,0.3424,1")
	f.wantEstimates(f.report(pipeline.ReportOptions{Crawl: "all", NoParquet: true}), "all,gptbot,1,1,1")
	plain := f.report(pipeline.ReportOptions{Crawl: "plain", NoParquet: true})
	f.wantEstimates(plain, "all,gptbot,1,0.5101,1")
	// Weights of 1, 1, 2 and 4 tell as much as 8² / 22 equal ones.
	f.addLabels("visits.csv", "host,visits\na.example,1\nb.example,1\nc.example,2\nd.example,4\n")
	f.wantEstimates(f.report(pipeline.ReportOptions{Crawl: "plain", NoParquet: true, Focus: focusOn("", "visits")}), "all,gptbot,1,0.4309,1")
	if at := strings.Index(plain.markdown(), "This list is not a random sample"); at < 0 || at > strings.Index(plain.markdown(), "51.0% to 100%") {
		t.Error("the first interval of a whole list comes without a word on what it means")
	}

	_, err := f.Enqueue(t.Context(), listOf(list), options("queued", &pipeline.Sample{Size: 4}))
	f.check(err)
	if _, err := f.Enqueue(t.Context(), listOf(list), options("queued", &pipeline.Sample{Size: 4, Seed: "1"})); err == nil {
		t.Error("a crawl went on under another seed")
	}
	_, err = f.Resume(t.Context(), "queued")
	f.check(err)
	f.want("SELECT crawl, listed, drawn, asked FROM samples JOIN crawls ON name = crawl ORDER BY 1", "all|4|4|4", "queued|4|4|4", "two|4|2|2")
}

func TestEachRunOfAScheduleHasItsSample(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	web := serveWeb(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, blocksGPTBot) })
	ports := ""
	for port := range 9 {
		ports += fmt.Sprintf("http://site.example:%d\n", 8000+port)
	}
	_, err := f.AddSchedule(t.Context(), "@yearly", listOf(ports), pipeline.CrawlOptions{Name: "yearly", Fetch: web, Sample: &pipeline.Sample{Size: 3}})
	f.check(err)
	pgtest.Exec(t, f.url, "UPDATE stored_schedules SET next_run = now()")
	var worker sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer worker.Wait()
	defer stop()
	worker.Go(func() {
		if err := f.Work(ctx, pipeline.WorkOptions{Logger: slog.New(slog.DiscardHandler)}); err != nil {
			t.Error(err)
		}
	})
	f.await("SELECT count(*), sum(weight) FROM draws", "3|9")
	f.addLabels("visits.csv", "host,visits\nsite.example,18\n")
	f.want("SELECT count(*), sum(weight) FROM labels WHERE label = 'visits'", "3|6")
}
