package pipeline_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func (f *fixture) export(statement string, format pipeline.Format) (string, error) {
	var out strings.Builder
	err := f.Export(f.t.Context(), &out, statement, format)
	return out.String(), err
}

func TestExportAsText(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const formulas = `SELECT '=1+1' AS "@a", '-2' AS b, -2 AS c, ' +x' AS d, 'a;=b' AS e`
	for _, c := range []struct {
		name, query string
		format      pipeline.Format
		want        string
	}{
		{"formulas", formulas, pipeline.CSV, "'@a,b,c,d,e\n'=1+1,'-2,-2,' +x,\"a;=b\"\n"},
		{"formulas, raw", formulas, pipeline.RawCSV, "@a,b,c,d,e\n=1+1,-2,-2, +x,\"a;=b\"\n"},
		{"null and empty", `SELECT NULL AS a, '' AS b, E'x"\ny' AS c`, pipeline.CSV, "a,b,c\n,\"\",\"x\"\"\ny\"\n"},
		{"a lone null is a row", "SELECT NULL AS a", pipeline.CSV, "a\n\"\"\n"},
		{"times and truths", "SELECT '2025-06-01 14:00+02'::timestamptz AS a, false AS b", pipeline.CSV, "a,b\n2025-06-01T12:00:00Z,false\n"},
		{"no rows", "SELECT 1 AS a WHERE false", pipeline.CSV, "a\n"},
		{"no rows in JSON", "SELECT 1 WHERE false", pipeline.JSON, "[\n]\n"},
		{"exact numbers", "SELECT 9007199254740993 AS a, 0.10000000000000000000001 AS b, '-Infinity'::float8 AS c", pipeline.JSON,
			"[\n" + `{"a":9007199254740993,"b":0.10000000000000000000001,"c":"-Infinity"}` + "\n]\n"},
		{"nested values", `SELECT ARRAY['NULL', NULL, 'a,"b'] AS a, ARRAY[[1, 2], [3, 4]] AS b, '{}'::bool[] AS c, '{"k": [1.0]}'::jsonb AS d`, pipeline.JSON,
			"[\n" + `{"a":["NULL",null,"a,\"b"],"b":[[1,2],[3,4]],"c":[],"d":{"k":[1.0]}}` + "\n]\n"},
		{"repeated names", "SELECT n AS a, n AS a, n AS a_2 FROM generate_series(1, 2) n", pipeline.JSON,
			"[\n" + `{"a":1,"a_3":1,"a_2":1},` + "\n" + `{"a":2,"a_3":2,"a_2":2}` + "\n]\n"},
		{"markup", `SELECT E'<b>|\n' AS a, 1 AS n`, pipeline.Markdown, "| a | n |\n| --- | ---: |\n| &lt;b&gt;&#124;\\\\x0A | 1 |\n"},
		{"comments and a semicolon", "-- one;\nSELECT ';' AS a /* ; */; -- two", pipeline.CSV, "a\n\";\"\n"},
		{"EXPLAIN", "EXPLAIN (COSTS OFF) SELECT 1", pipeline.CSV, "QUERY PLAN\nResult\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := f.export(c.query, c.format); err != nil || got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func TestQueryCannotWrite(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	pgtest.Exec(t, f.url, `CREATE TABLE kept AS SELECT 1 AS n; CREATE SEQUENCE counter;
		CREATE PROCEDURE wipe(INOUT n integer) LANGUAGE plpgsql AS 'BEGIN DELETE FROM kept; COMMIT; END';
		CREATE FUNCTION wiping() RETURNS integer LANGUAGE sql AS 'DELETE FROM kept RETURNING n'`)
	for _, statement := range []string{
		"DELETE FROM kept", "DELETE FROM kept RETURNING n", "WITH gone AS (DELETE FROM kept RETURNING n) TABLE gone",
		"SELECT 1; DELETE FROM kept", "COMMIT; DELETE FROM kept", "SET TRANSACTION READ WRITE", "SET default_transaction_read_only = off",
		"SELECT set_config('transaction_read_only', 'off', true), wiping()", "DO 'BEGIN DELETE FROM kept; END'", "CALL wipe(1)",
		"COPY kept FROM STDIN", "COPY kept TO STDOUT", "EXPLAIN ANALYZE DELETE FROM kept", "SELECT 1 INTO made",
		"SELECT nextval('counter')", "DROP TABLE kept", "VACUUM kept", "-- nothing", "SELECT $1", "SELECT 1\x00; DELETE FROM kept",
	} {
		if out, err := f.export(statement, pipeline.CSV); err == nil || out != "" {
			t.Errorf("%q gave %q, %v", statement, out, err)
		}
	}
	// Some versions of Postgres let these past a read-only transaction, which is then thrown away.
	for _, statement := range []string{"SELECT set_config('transaction_read_only', NULL, true), wiping()", "EXPLAIN ANALYZE CREATE TABLE made AS SELECT 1"} {
		_, _ = f.export(statement, pipeline.CSV)
	}
	f.want("SELECT count(*), to_regclass('made'), nextval('counter') FROM kept", "1||1")
}

func TestQueryErrorHasItsPlace(t *testing.T) {
	t.Parallel()
	_, err := newFixture(t).export("SELECT 'é',\n  '日本', hots FROM fetches", pipeline.CSV)
	if got, ok := errors.AsType[*pipeline.QueryError](err); !ok || got.Line != 2 || got.Column != 9 || !strings.Contains(got.Hint, "host") {
		t.Errorf("got %#v", err)
	}
}

func TestQueryStreamsAndStops(t *testing.T) {
	t.Parallel()
	f, enough := newFixture(t), errors.New("enough")
	var header []string
	var first pipeline.Row
	err := f.Query(context.Background(), "SELECT generate_series(7, 1e15::bigint) AS n, NULL AS none",
		func(columns []string) { header = columns }, func(row pipeline.Row) error { first = row; return enough })
	if !errors.Is(err, enough) || header[0] != "n" || *first[0] != "7" || first[1] != nil {
		t.Errorf("got %v, %v, %v", header, first, err)
	}
}

func TestQueryWarnsOfASuperuser(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	urls := []string{url}
	if os.Getenv("TEST_DATABASE_URL") == "" {
		urls = append(urls, url+"&user=postgres") // the superuser of the tests' own server
	}
	for _, url := range urls {
		var warnings string
		census, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: url, Warn: func(message string) { warnings += message }})
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(census.Export(t.Context(), io.Discard, "SELECT 1", pipeline.CSV), census.Close())
		if superuser := pgtest.Rows(t, url, "SHOW is_superuser"); err != nil || strings.Contains(warnings, "superuser") != (superuser == "on") {
			t.Errorf("with is_superuser %s: warnings %q and error %v", superuser, warnings, err)
		}
	}
}
