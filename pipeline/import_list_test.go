package pipeline_test

import (
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/pipeline"
)

func importList(text string) *pipeline.ImportList {
	return &pipeline.ImportList{Name: "list.csv", Seeds: listOf(text)}
}

func TestImportKeepsToItsList(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	answers := f.file("answers.csv", `url,date,status,body
https://both.example,2024-01-05,200,Allow: /
http://both.example,2024-01-05,404,
http://plain.example,2024-01-06,200,Allow: /plain
http://strict.example,2024-01-06,200,Allow: /
http://twice.example,2024-01-06,200,Allow: /
https://unlisted.example,2023-01-01,200,Disallow: /unlisted
`)
	imported, err := f.Import(t.Context(), []string{answers}, pipeline.ImportOptions{Name: "c", List: importList(`host,stratum,rank
both.example,News,1
both.example,shops,7
plain.example,news,2
https://strict.example,News,3
twice.example,,4
http://twice.example,,5
`)})
	f.check(err)
	if imported.Asked != 5 || imported.Unlisted != 3 {
		t.Errorf("%d origins and %d unlisted, want 5 and 3", imported.Asked, imported.Unlisted)
	}
	f.want("SELECT origin, outcome, coalesce(answered, '-'), array_to_string(strata, ' '), rank FROM fetches ORDER BY rank",
		"https://both.example|file|https://both.example|News shops|1", "https://plain.example|file|http://plain.example|News|2",
		"https://strict.example|absent|-|News|3", "https://twice.example|absent|-||4", "http://twice.example|file|http://twice.example||5")
	f.want("SELECT (started_at AT TIME ZONE 'UTC')::date, (SELECT count(*) FROM bodies) FROM crawls", "2024-01-05|2")
	f.analyze("c")
	f.want("SELECT count(*) FROM stances WHERE agent = 'gptbot' AND stance = 'unknown'", "2")
	f.want("SELECT n FROM measures WHERE measure = 'outcome:absent' AND stratum = 'all'", "2")
}

func TestASplitImportCarriesBeforeItCallsAnOriginAbsent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	answers := f.file("answers.csv", `url,date,status,body
http://moved.example,2024-01-05,200,Allow: /
https://moved.example,2024-03-05,200,Allow: /
https://once.example,2024-01-05,200,Allow: /
https://late.example,2024-03-05,200,Allow: /
https://unlisted.example,2024-02-05,200,Allow: /
`)
	for name, carry := range map[string]bool{"carried": true, "plain": false} {
		_, err := f.Import(t.Context(), []string{answers}, pipeline.ImportOptions{
			Name: name, Split: "month", Carry: carry, List: importList("moved.example\nonce.example\nlate.example\n"),
		})
		f.check(err)
	}
	f.want("SELECT crawl, string_agg(outcome || CASE WHEN carried THEN '*' ELSE '' END, ' ' ORDER BY origin) FROM fetches GROUP BY 1 ORDER BY 1",
		"carried-2024-01|absent file file", "carried-2024-03|file file file*", "plain-2024-01|absent file file", "plain-2024-03|file file absent")
	f.analyze("plain-2024-01")
	f.analyze("plain-2024-03")
	f.want("SELECT count(*) FROM stance_changes('plain-2024-01', 'plain-2024-03')", "0")
}

func TestImportRefusesAListThatCannotServe(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	answers := f.file("answers.csv", "url,status,body\nhttps://a.example,200,Allow: /\n")
	for want, options := range map[string]pipeline.ImportOptions{
		"answers from 1 origin, but none from an origin of the list": {List: importList("www.a.example\n")},
		"--per-stratum needs the strata of a --list":                 {Sample: &pipeline.Sample{Size: 1, PerStratum: true}},
		"the list has none":           {List: importList("a.example\n"), Sample: &pipeline.Sample{Size: 1, PerStratum: true}},
		"--sample must be at least 1": {Sample: &pipeline.Sample{}},
	} {
		if _, err := f.Import(t.Context(), []string{answers}, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	f.want("SELECT count(*) FROM crawls", "0")
}
