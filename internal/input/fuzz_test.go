package input

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzTables(f *testing.F) {
	for _, table := range []string{
		"Title\r\n\r\nurl;body\r\n\"a.com\";\"x\r\"\"y\n\" \r#b.com;\"\n", "sep=^\n#host_rev^n\ncom.a^1", "1 a.com\n#2 \"b.com\" # c\n",
		"\xff\xfea\x00.\x00d\x00e\x00", "host, a\n\xe9.com, 5\" x\n", `[{"domains":["a.com"],"a":{"b":null}},"b.com",[1,[2]]]`,
		"{\"url\":\"a.com\"}\n{\n[1]\n", "// c\n" + `{"url":"x.org","a":{"b":[["host"],["a.com"]]},"c":[]}`, tarOf("a", "a.com"), zipOf("a", "a.com"),
	} {
		f.Add(table, "", false)
	}
	f.Fuzz(func(t *testing.T, content, column string, everyRow bool) {
		printable := func(err error) {
			if err != nil && (!utf8.ValidString(err.Error()) || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
				t.Errorf("%q is not clean text", err)
			}
		}
		file := New("t", strings.NewReader(content))
		defer file.Close()
		printable(file.Tables(Options{Column: column, EveryRow: everyRow, Warn: func(w Warning) { printable(w) }}, func(table *Table) error {
			host, err := table.HostColumn()
			if (err == nil) != (0 <= host && host < len(table.Columns)) {
				t.Errorf("host column %d of %d, and %v", host, len(table.Columns), err)
			}
			line := 1
			for r, err := range table.Rows() {
				if err != nil {
					return err
				}
				if printable(r.Err); r.Line < line || r.Err != nil && r.Width() > 0 {
					t.Errorf("line %d after %d, with %d cells and %v", r.Line, line, r.Width(), r.Err)
				}
				line = r.Line
				for i := range r.Width() {
					if !utf8.ValidString(r.Text(i)) {
						t.Errorf("%q is not UTF-8", r.Text(i))
					}
				}
			}
			return err
		}))
	})
}
