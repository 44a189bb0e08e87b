package pipeline_test

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

// readParquet reads a file with another library than the one that wrote it.
// A row is a line, with "|" between its values and those of its lists.
func readParquet(t *testing.T, content []byte) (*parquet.File, []string) {
	t.Helper()
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	fields, reader, rows := file.Schema().Fields(), parquet.NewReader(file), make([]parquet.Row, 100)
	for err == nil {
		var n int
		n, err = reader.ReadRows(rows)
		for _, row := range rows[:n] {
			var cells []string
			for _, value := range row {
				field := fields[value.Column()]
				if field.Type().String() == "STRING" && !value.IsNull() && !utf8.Valid(value.ByteArray()) {
					t.Errorf("%s holds %q", field.Name(), value.ByteArray())
				}
				switch {
				case value.IsNull():
					cells = append(cells, "")
				case value.Kind() == parquet.FixedLenByteArray:
					high, low := big.NewInt(int64(int8(value.ByteArray()[0]))), new(big.Int).SetBytes(value.ByteArray()[1:])
					cells = append(cells, low.Add(low, high.Lsh(high, 120)).String())
				default:
					cells = append(cells, value.String())
				}
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return file, lines
}

func TestParquetOfQueries(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, c := range []struct{ values, wantType, want string }{
		{"(true), (NULL)", "BOOLEAN", "true;"},
		{"(-2::smallint)", "INT(16,true)", "-2"},
		{"(9007199254740993)", "INT64", "9007199254740993"},
		{"(0.5::real)", "FLOAT", "0.5"},
		{"(-0.25::float8)", "DOUBLE", "-0.25"},
		{"(1.5), (-0.125), (NULL), (100)", "DECIMAL(38,3)", "1500;-125;;100000"},
		{"(1e38), (1)", "STRING", "1" + strings.Repeat("0", 38) + ";1"},
		{"('NaN'::numeric), (1)", "STRING", "NaN;1"},
		{"('1970-01-03'::date)", "DATE", "2"},
		{"('1970-01-01 01:00:01+01'::timestamptz)", "TIMESTAMP(isAdjustedToUTC=true,unit=MICROS)", "1000000"},
		{"('1970-01-01 00:00:02'::timestamp)", "TIMESTAMP(isAdjustedToUTC=false,unit=MICROS)", "2000000"},
		{`('{"a": 1}'::jsonb)`, "STRING", `{"a": 1}`},
		{"('1 day'::interval)", "STRING", "1 day"},
		{"(ARRAY[1, NULL, 3]), ('{}'), (NULL), (ARRAY[4])", "LIST", "1||3;;;4"},
		{"(1) LIMIT 0", "INT32", ""},
	} {
		content, err := f.export("VALUES "+c.values, pipeline.Parquet)
		f.check(err)
		file, rows := readParquet(t, []byte(content))
		if gotType, got := file.Schema().Fields()[0].Type().String(), strings.Join(rows, ";"); gotType != c.wantType || got != c.want {
			t.Errorf("%s: got %s %q, want %s %q", c.values, gotType, got, c.wantType, c.want)
		}
	}
	for values, want := range map[string]string{
		"'infinity'::date": "infinite", "'-infinity'::timestamptz": "infinite", "ARRAY[[1]]": "several dimensions",
		"set_config('client_encoding', 'LATIN1', true), 'é'": "not UTF-8",
	} {
		if _, err := f.export("SELECT "+values, pipeline.Parquet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", values, err, want)
		}
	}
}

func TestParquetRowGroupsAreBounded(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for query, rows := range map[string]int{"SELECT true FROM generate_series(1, %d)": 1<<19 + 1, "SELECT repeat('x', 1 << 20) FROM generate_series(1, %d)": 17} {
		content, err := f.export(strings.Replace(query, "%d", strconv.Itoa(rows), 1), pipeline.Parquet)
		f.check(err)
		file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)))
		f.check(err)
		if len(file.RowGroups()) != 2 || file.NumRows() != int64(rows) {
			t.Errorf("%s: %d rows in %d groups", query, file.NumRows(), len(file.RowGroups()))
		}
	}
}

func TestParquetOfAFailedQueryHasNoFooter(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	pgtest.Exec(t, f.url, "CREATE VIEW failing AS SELECT md5(n::text), 1 / (50000 - n) FROM generate_series(1, 50000) n")
	content, err := f.export("TABLE failing", pipeline.Parquet)
	if _, ok := errors.AsType[*pipeline.QueryError](err); !ok || strings.HasSuffix(content, "PAR1") {
		t.Errorf("got %d bytes and %v", len(content), err)
	}
}
