package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func numberedLines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Each multiplies two things that a file controls.
var hostileBodies = map[string]string{
	"long-token.example":   "user-agent:" + strings.Repeat("t", 250_000) + "\n" + numberedLines(13_000, "disallow:/%d/\n"),
	"many-tokens.example":  numberedLines(10_000, "user-agent:a%d\n") + "user-agent:GPTBot\n" + numberedLines(13_000, "disallow:/%d/\n"),
	"many-records.example": numberedLines(10_000, "user-agent:a%d\n") + strings.Repeat("content-signal:\n", 15_000),
	"many-groups.example":  numberedLines(12_000, "user-agent:a%d\ndisallow:/a\n"),
	"long-rival.example":   "user-agent:*\ndisallow:/*" + strings.Repeat("z", 250_000) + "\n" + numberedLines(2_000, "allow:/%d/\n"),
	"findings.example":     "user-agent:*\n" + strings.Repeat("allow:é$ %*\n", 12_000),
	"retired.example":      strings.Repeat("user-agent:anthropic-ai\n", 5_000) + "disallow:/\n",
	"ordinary.example":     blocksGPTBot,
}

var wastefulJoin = regexp.MustCompile(`Removed by Join Filter: \d{7}`)

func TestNoOneFileStopsAnAnalysis(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.snapshot("c", "2025-06-01", hostileBodies)
	report, err := f.Report(t.Context(), pipeline.ReportOptions{Out: t.TempDir()})
	f.check(err)

	f.want(`SELECT host, key FROM files, jsonb_object_keys(measures) AS key WHERE key LIKE 'cut_files:%' AND key NOT LIKE '%search' ORDER BY 1, 2`,
		"findings.example|cut_files:findings", "long-token.example|cut_files:agents", "long-token.example|cut_files:witness_agent",
		"many-records.example|cut_files:agents", "many-tokens.example|cut_files:agents")
	f.want(`SELECT measure, n FROM measures WHERE measure LIKE 'cut_files:%' AND stratum = 'all' ORDER BY 1`,
		"cut_files:agents|3", "cut_files:findings|1", "cut_files:library_search|3", "cut_files:witness_agent|1")
	f.want(`SELECT host, count(*), bool_and(agents_cut), bool_and('gptbot' = ANY (agents)), max(length(witness_agent))
		FROM rules WHERE host IN ('long-token.example', 'many-tokens.example', 'many-groups.example') GROUP BY 1 ORDER BY 1`,
		"long-token.example|13000|t|f|201", "many-groups.example|12000|f|f|6", "many-tokens.example|13000|t|t|2")
	f.want(`SELECT cardinality(agents) FROM groups WHERE host = 'many-tokens.example'`, "10001")
	f.want(`SELECT code, count(*), count(*) FILTER (WHERE message LIKE '%are not listed.') FROM findings
		WHERE (host, code) IN (('findings.example', 'dead_rule'), ('retired.example', 'retired_token')) GROUP BY 1 ORDER BY 1`,
		"dead_rule|100|1", "retired_token|100|1")
	for _, view := range []string{"rules", "records", "findings", "disagreements", "library_disagreements"} {
		oversized := `SELECT host FROM ` + view + ` v GROUP BY 1 HAVING sum(pg_column_size(v.*)) > 16 << 20`
		plan := pgtest.Rows(t, f.url, "EXPLAIN (ANALYZE, TIMING OFF) "+oversized)
		if top, _, _ := strings.Cut(plan, "\n"); !strings.Contains(top, "(actual rows=0") || wastefulJoin.MatchString(plan) {
			t.Errorf("a file's rows are too large, or its join is:\n%s", plan)
		}
	}
	for _, name := range report.Files {
		info, err := os.Stat(filepath.Join(report.Dir, name))
		f.check(err)
		if limit := map[bool]int64{true: 4 << 20, false: 400_000}[strings.HasSuffix(name, ".parquet")]; info.Size() > limit {
			t.Errorf("%s has %d bytes", name, info.Size())
		}
	}
}

func TestUnlimitedRowsOfTheFirstReleaseAreCut(t *testing.T) {
	t.Parallel()
	f := &fixture{t: t, url: pgtest.URL(t)}
	dump, err := os.ReadFile("testdata/schema-4.sql")
	f.check(err)
	pgtest.Exec(t, f.url, string(dump)+`;
		UPDATE stored_groups SET agents = ARRAY['*', repeat('t', 250000)] WHERE audit_id = 1;
		INSERT INTO stored_tokens VALUES (1, true, repeat('t', 250000), 'partial');
		INSERT INTO stored_rules SELECT 1, line, 1, 'disallow', 'changed', 'effective', '/a', NULL, '/a', repeat('t', 250000) FROM generate_series(5, 44) AS line`)
	f.Census, err = pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: f.url})
	f.check(err)
	defer f.Close()
	f.want(`SELECT crawl, agents, agents_cut, max(length(witness_agent)), count(*) FROM rules GROUP BY 1, 2, 3 ORDER BY 1`,
		"july|{ownbot}|f|6|1", "june|{*}|t|201|42")
}
