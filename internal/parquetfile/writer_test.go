package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/robotscensus/robotscensus/internal/store"
)

func binaryInt(n int32) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }

// null stands for one in a list.
const null = "NULL"

func binaryList(elements []string) []byte {
	list := slices.Concat(binaryInt(1), make([]byte, 8), binaryInt(int32(len(elements))), binaryInt(1))
	for _, element := range elements {
		if element == null {
			list = append(list, binaryInt(-1)...)
		} else {
			list = append(append(list, binaryInt(int32(len(element)))...), element...)
		}
	}
	return list
}

func open(t *testing.T, content *bytes.Buffer) *parquet.File {
	t.Helper()
	file, err := parquet.OpenFile(bytes.NewReader(content.Bytes()), int64(content.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Another library reads back runs of every length, over dictionaries of every
// size, given one row at a time or as blocks that recur.
func TestRandomRowsAreReadBack(t *testing.T) {
	type row struct {
		Lead   string   `parquet:"lead,optional"`
		Text   *string  `parquet:"text,optional"`
		Number int32    `parquet:"number,optional"`
		Flag   *bool    `parquet:"flag,optional"`
		List   []string `parquet:"list,list,optional"`
	}
	var table Table
	for _, column := range []store.Column{{Name: "lead"}, {Name: "text"}, {Name: "number", Kind: store.Int32}, {Name: "flag", Kind: store.Boolean}, {Name: "list", List: true}} {
		table.Fields = append(table.Fields, Field{Column: column})
	}
	for _, c := range []struct{ rows, distinct, padding, groups int }{
		{1, 1, 0, 1}, {9, 2, 0, 1}, {3000, 7, 0, 1}, {3000, 13, 0, 1}, {150_000, 300, 0, 1}, {20_000, 1 << 30, 1300, 2},
	} {
		random := rand.New(rand.NewPCG(1, uint64(c.distinct)))
		var content bytes.Buffer
		out, err := NewWriter(&content, table)
		check(t, err)
		var want []row
		var blocks [][][][]byte
		var rowsOf [][]row
		for len(want) < c.rows {
			var set []row
			var values [][]byte
			var block [][][]byte
			for r := (row{}); len(set) == 0 || len(set) < c.rows && random.IntN(40) > 0; set = append(set, r) {
				if values == nil || random.IntN(1+len(blocks)%50) == 0 {
					n := random.IntN(c.distinct)
					r = row{Number: int32(n - 5), List: slices.Repeat([]string{fmt.Sprint(n), ""}, n%3)}
					values = [][]byte{nil, binaryInt(r.Number), nil, binaryList(r.List)}
					if n%4 != 1 {
						r.Text, r.Flag = new(strings.Repeat("x", c.padding)+strings.TrimPrefix(fmt.Sprint(n), "0")), new(n%2 == 0)
						values[0], values[2] = []byte(*r.Text), []byte{byte(1 - n%2)}
					}
				}
				block = append(block, values)
			}
			blocks, rowsOf = append(blocks, block), append(rowsOf, set)
			for _, chosen := range []int{len(blocks) - 1, random.IntN(len(blocks))} {
				lead := []byte(fmt.Sprint(len(want)))
				read := func(row func([][]byte) error) error {
					for _, values := range blocks[chosen] {
						check(t, row(values))
					}
					return nil
				}
				if random.IntN(4) > 0 {
					_, err := out.AddBlock([][]byte{lead}, int64(chosen), read)
					check(t, err)
				} else {
					check(t, read(func(values [][]byte) error { return out.Add(append([][]byte{lead}, values...)) }))
				}
				for _, r := range rowsOf[chosen] {
					r.Lead = string(lead)
					want = append(want, r)
				}
			}
		}
		check(t, out.Close())

		file, got := open(t, &content), make([]row, len(want)+1)
		n, err := parquet.NewGenericReader[row](file).Read(got)
		if n != len(want) || !errors.Is(err, io.EOF) || len(file.RowGroups()) != c.groups {
			t.Fatalf("%+v: read %d rows of %d in %d groups: %v", c, n, len(want), len(file.RowGroups()), err)
		}
		for i, w := range want {
			if g := got[i]; g.Lead != w.Lead || !samePointee(g.Text, w.Text) || g.Number != w.Number || !samePointee(g.Flag, w.Flag) || !slices.Equal(g.List, w.List) {
				t.Fatalf("%+v: row %d is %+v, want %+v", c, i, g, w)
			}
		}
	}
}

// A run's arrays are unnested, and its other cells, a list too, stand in each of its rows.
func TestRandomRunsAreReadBack(t *testing.T) {
	var table Table
	for _, column := range []store.Column{{Name: "lead"}, {Name: "a", Unnested: true}, {Name: "b", Unnested: true}, {Name: "text"}, {Name: "list", List: true}} {
		table.Fields = append(table.Fields, Field{Column: column})
	}
	for name, c := range map[string]struct{ distinct, padding int }{"with dictionaries": {5, 0}, "which are given up": {1 << 30, 3000}} {
		random := rand.New(rand.NewPCG(2, uint64(c.distinct)))
		draw := func(n int) (texts []string) {
			for range n {
				texts = append(texts, []string{null, "", fmt.Sprintf("%0*d", c.padding, random.IntN(c.distinct))}[random.IntN(3)])
			}
			return texts
		}
		var content bytes.Buffer
		out, err := NewWriter(&content, table)
		check(t, err)
		var want, got [5][]string // by column, each value after its levels of repetition and definition
		expect := func(column, repetition int, value string, definition int) {
			if value == null {
				definition--
			}
			want[column] = append(want[column], fmt.Sprintf("%d %d %s", repetition, definition, value))
		}
		var list []string
		for id := range int64(300) {
			rows := 1 + random.IntN(1+random.IntN(40))
			a, b, text := draw(rows), draw(rows), draw(1)[0]
			if random.IntN(2) == 0 {
				list = draw(random.IntN(4))
			}
			run := [][]byte{binaryList(a), binaryList(b), []byte(text), binaryList(list)}
			if random.IntN(3) == 0 {
				b, text, run[1], run[3] = slices.Repeat([]string{null}, rows), null, nil, nil
			}
			if text == null {
				run[2] = nil
			}
			for lead := range 1 + random.IntN(2) {
				_, err := out.AddBlock([][]byte{[]byte(fmt.Sprint(lead))}, id, func(row func([][]byte) error) error { return row(run) })
				check(t, err)
				for i := range rows {
					for column, value := range []string{fmt.Sprint(lead), a[i], b[i], text} {
						expect(column, 0, value, present)
					}
					switch {
					case run[3] == nil:
						expect(4, 0, null, present)
					case len(list) == 0:
						expect(4, 0, null, emptyList+1)
					default:
						for place, element := range list {
							expect(4, min(place, 1), element, anyElement)
						}
					}
				}
			}
		}
		check(t, out.Close())

		reader := parquet.NewReader(open(t, &content))
		for rows := make([]parquet.Row, 1); ; {
			if n, _ := reader.ReadRows(rows); n == 0 {
				break
			}
			for _, v := range rows[0] {
				value := null
				if !v.IsNull() {
					value = v.String()
				}
				got[v.Column()] = append(got[v.Column()], fmt.Sprintf("%d %d %s", v.RepetitionLevel(), v.DefinitionLevel(), value))
			}
		}
		for i, f := range table.Fields {
			if !slices.Equal(got[i], want[i]) {
				t.Errorf("%s: column %s differs, with %d values for %d", name, f.Name, len(got[i]), len(want[i]))
			}
		}
	}
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// Readers pass over a row group by these, so a wrong one loses rows.
func TestStatistics(t *testing.T) {
	for _, c := range []struct {
		field           Field
		values          [][]byte
		least, greatest string
	}{
		{Field{}, [][]byte{[]byte("b"), []byte("é"), nil, []byte("aaa")}, "aaa", "é"},
		{Field{}, [][]byte{[]byte("a"), nil, bytes.Repeat([]byte("z"), 5000)}, "", ""},
		{Field{Column: store.Column{Kind: store.Int32}}, [][]byte{binaryInt(1), binaryInt(256), nil, binaryInt(-1)}, "\xff\xff\xff\xff", "\x00\x01\x00\x00"},
		{Field{Column: store.Column{Kind: store.Int64}}, [][]byte{make([]byte, 8), nil, bytes.Repeat([]byte{0xff}, 8)}, strings.Repeat("\xff", 8), strings.Repeat("\x00", 8)},
		{Field{Column: store.Column{Kind: store.Boolean}}, [][]byte{{1}, nil, {0}}, "\x00", "\x01"},
		{Field{Column: store.Column{Kind: store.Numeric}, Decimal: true}, [][]byte{[]byte("0"), nil, []byte("-1")}, strings.Repeat("\xff", 16), strings.Repeat("\x00", 16)},
		{Field{Column: store.Column{Kind: store.Float32}}, [][]byte{binaryInt(1), nil}, "", ""},
	} {
		var content bytes.Buffer
		out, err := NewWriter(&content, Table{Fields: []Field{c.field}})
		check(t, err)
		for _, value := range c.values {
			check(t, out.Add([][]byte{value}))
		}
		check(t, out.Close())
		got := open(t, &content).Metadata().RowGroups[0].Columns[0].MetaData.Statistics
		if string(got.MinValue) != c.least || string(got.MaxValue) != c.greatest || got.NullCount != 1 {
			t.Errorf("%.20q: got %q to %q and %v nulls", c.values, got.MinValue, got.MaxValue, got.NullCount)
		}
	}
}
