package seeds

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzRead(f *testing.F) {
	for _, list := range []string{
		"# c\na.com # d\nhttp://u:p@[::1]:81/x\nbücher.de\n",
		"sep=;\nTitle\nhost;stratum;rank\r\n\"a.com\";\"x\ny\";1.000\nb.com;all;x",
		"1,a.com\n2,b.com\n", "1 a.com\n2 b.com\n", "\xff\xfea\x00.\x00d\x00e\x00",
		`[{"domains":["a.com"],"category":["\u0000"],"rank":NaN,},"b.com",[1]]`,
		"{\"host\":\"a.com\"}\n{\"url\":\"b.com\"}\n", `// c` + "\n" + `{"a":{"b":[{"host":"a.com"}]},"c":[]}`,
		gzipped("a.com"), zipped("a", "a.com"),
	} {
		f.Add(list, "")
	}
	f.Fuzz(func(t *testing.T, list, column string) {
		printable := func(text string) {
			if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
				t.Errorf("%q is not clean text", text)
			}
		}
		items, failed := 0, false
		for s, err := range readList(strings.NewReader(list), Options{Column: column, BadRow: func(b BadRow) { printable(b.Error()) }}) {
			if items++; failed {
				t.Fatal("the list goes on after an error")
			}
			if failed = err != nil; failed {
				printable(err.Error())
				continue
			}
			printable(s.Stratum)
			if again, _, err := ParseOrigin(s.Origin.String()); err != nil || again != s.Origin || s.Stratum == "all" || s.Rank < 0 {
				t.Errorf("%+v is not normal; it parses again as %v, %v", s, again, err)
			}
		}
		if items == 0 {
			t.Error("neither a seed nor an error")
		}
	})
}
