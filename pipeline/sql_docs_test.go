package pipeline_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestCookbook(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("june", "2025-06-01", map[string]string{"news.example": closesCart, "shy.example": closesCart})
	f.snapshot("july", "2025-07-01", map[string]string{
		"news.example": blocksGPTBot, "copy.example": blocksGPTBot, "shy.example": webPage,
		"picky.example": closesAll + "\nUser-agent: Googlebot\nDisallow: /*.php\nAllow: /blog/public/\nDisallow: /café\nDisalow: /x\n",
		"stale.example": "User-agent: anthropic-ai\nUser-agent: HouseBot\nDisallow: /\nDisallow: /a\n\nUser-agent: *\nContent-Signal: search=yes, ai-train=no\n",
	})
	// What only a crawl of a list has.
	pgtest.Exec(t, f.url, `UPDATE stored_fetches SET strata = '{news}', rank = 100;
		UPDATE stored_fetches SET outcome = 'refused', status = 403, headers = '{"server": "Gate"}' WHERE crawl = 'july' AND host = 'shy.example'`)
	f.analyze("june", "july")

	// The first row of each answer.
	want := []string{
		"gptbot,3,2,4", "3,4,5", "https://copy.example,partial", "news,3,4", "training,1,0,4", "https://stale.example,open,{content_signal}",
		`ai-train=no",content_signal,1`, "housebot,1,1", "/cart,2", "misspelt_key,syntax,1", "gate,1,1", "https://news.example,partial,named",
	}
	page, err := os.ReadFile("../docs/sql.md")
	f.check(err)
	questions := regexp.MustCompile("(?s)\n### (.*?)\n.*?```sql\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(questions) != len(want) {
		t.Fatalf("the page has %d questions, want %d", len(questions), len(want))
	}
	for i, question := range questions {
		answer, err := f.export(question[2], pipeline.CSV)
		if lines := strings.Split(answer, "\n"); err != nil || !strings.Contains(lines[1], want[i]) {
			t.Errorf("%s\ngot %s%v\nwant a first row with %s", question[1], answer, err, want[i])
		}
	}
}

var writeDictionary = flag.Bool("write-dictionary", false, "rewrite docs/reference/views.md from the database's comments")

func TestDictionary(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.want("SELECT view, name FROM dictionary WHERE coalesce(description, '') = '' OR coalesce(view_description, '') = ''")
	const functions = " FROM pg_proc WHERE pronamespace = current_schema()::regnamespace AND proretset AND NOT starts_with(proname, 'stored_')"
	f.want("SELECT proname" + functions + " AND obj_description(oid, 'pg_proc') IS NULL")

	// A column that three views or more share, with one description, is described once.
	const columns = `WITH columns AS (
		SELECT *, count(*) OVER (PARTITION BY name, description) >= 3 AS shared,
		       format('- ´%s´%s: %s', name, nullif(' (' || replace(type, 'timestamp with time zone', 'timestamptz') || ')', ' (text)'), description) AS entry
		FROM dictionary)`
	entries := pgtest.Rows(t, f.url, columns+` SELECT DISTINCT entry COLLATE "C" FROM columns WHERE shared ORDER BY 1`)
	entries += "\n\n## Views\n\n" + pgtest.Rows(t, f.url, columns+`
		SELECT format(E'### %s\n\n%s.\n\n%s\n', view, view_description, concat_ws(E'\n',
		              '- ' || string_agg('´' || name || '´', ', ' ORDER BY position) FILTER (WHERE shared),
		              string_agg(entry, E'\n' ORDER BY position) FILTER (WHERE NOT shared)))
		FROM columns GROUP BY view, view_description ORDER BY view`)
	entries += "\n## Functions\n\n" + pgtest.Rows(t, f.url, `
		SELECT format(E'### %s\n\n´%1$s(%s)´\n\n%s.\n\nColumns: %s.\n', proname, replace(pg_get_function_arguments(oid), '::text', ''),
		              obj_description(oid, 'pg_proc'), coalesce('´' || nullif(array_to_string(proargnames[pronargs + 1:], '´, ´'), '') || '´',
		                                                    'those of ´' || prorettype::regtype || '´'))`+functions+" ORDER BY proname")

	const path, start = "../docs/reference/views.md", "\n## Shared columns\n\n"
	page, err := os.ReadFile(path)
	f.check(err)
	opening, _, _ := strings.Cut(string(page), start)
	want := opening + start + strings.NewReplacer("´", "`", "*", `\*`, `\`, `\\`).Replace(entries)
	if *writeDictionary {
		f.check(os.WriteFile(path, []byte(want), 0o666))
	} else if string(page) != want {
		t.Error("docs/reference/views.md differs from the comments in migrations: run `go test ./pipeline -run TestDictionary -write-dictionary`")
	}
}
