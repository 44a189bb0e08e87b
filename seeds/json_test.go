package seeds

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	checkLists(t, []listCase{
		{name: "strings", list: `["a.com", "https:\/\/b.com\/", 1.5, null]`, want: "a.com b.com", bad: "1 1"},
		{name: "arrays in fields", list: `[{"web_pages":["https://w.edu"],"domains":["a.edu","b.edu"],"strata":["x","y"],"rank":2}]`,
			want: "a.edu/x#2 a.edu/y#2 b.edu/x#2 b.edu/y#2", note: `"web_pages" names other hosts`},
		{name: "by content, nested", list: `[{"mail":"x@m.com","site":{"home":"https://a.com"}}]`, want: "a.com"},
		{name: "flag", list: `[{"host":"a.com","site":{"home":"b.com"}}]`, options: Options{Column: "site.home"}, want: "b.com"},
		{name: "unlike rows", list: `[{"host":"a.com"},{"url":"https://b.com"},"c.com",{"name":"d.com"}]`, want: "a.com b.com c.com", bad: "1"},
		{name: "rows as arrays", list: `[["rank","host"],[1,"a.com"]]`, want: "a.com#1"},
		{name: "lines of arrays", list: "[1,\"a.com\"]\n[2,\"b.com\"]\n", want: "a.com#1 b.com#2"},
		{name: "one line", list: `{"host":"a.com","rank":"3"}`, want: "a.com#3"},
		{name: "broken first line", list: "{\"host\":\"a.c\n{\"host\":\"b.com\"}\n", want: "b.com", bad: "1"},
		{name: "objects one after another", list: "{\n \"host\": \"a.com\"\n}\n{\n \"host\": \"b.com\"\n}\n", want: "a.com b.com"},
		{name: "broken element", list: "[{\"host\":\"a.com\"},\n{host:1},\n{\"host\":\"b.com\"}]", err: "line 2: invalid JSON"},
		{name: "comment above an array", list: "// note\n[\"a.com\",\n\"bad\"]", want: "a.com", bad: "3"},
		{name: "comment above lines", list: "# note\n{\"host\":\"a.com\"},\n{\"host\":\"b.com\"}\n", want: "a.com b.com"},
		{name: "wrapped", list: "{\"url\":\"https://source.org\",\"errors\":[],\"tags\":[\"x\"],\"result\":{\"top\":[\n{\"domain\":\"a.com\",\"rank\":1}]}}", want: "a.com#1"},
		{name: "wrapped strings", list: `{"url":"https://source.org","sites":["a.com","b.com"]}`, want: "a.com b.com"},
		{name: "array chosen by flag", list: `{"in":[{"host":"a.com"}],"out":[{"host":"b.com"}]}`, options: Options{Column: "out"}, want: "b.com"},
		{name: "long element", list: `["` + strings.Repeat("x", 1<<20) + `","a.com"]`, want: "a.com", bad: "1"},
		{name: "stratum after the sample", list: strings.Repeat("{\"host\":\"a.com\"}\n", sampleRows) + `{"host":"b.com","stratum":"x"}`,
			want: strings.Repeat("a.com ", sampleRows) + "b.com/x"},

		{name: "two arrays", list: `{"in":["a.com","b.com"],"out":["c.com"]}`, want: "a.com b.com", err: `"in" and "out" both hold hosts; choose one with --column`},
		{name: "two fields", list: `[{"from":"a.com","to":"b.com"}]`, err: "--column"},
		{name: "cut short", list: "[\"a.com\",\n\"b.co", err: "line 2: the JSON ends early"},
		{name: "text after the end", list: `["a.com"] b.com`, err: "line 1: invalid JSON"},
		{name: "empty", list: "[]", err: "the list is empty"},
		{name: "no list", list: `{"SomeBot":{"about":"https://a.com"}}`, err: "no array of hosts"},
	})
}

func TestLoneJSONObject(t *testing.T) {
	const both = `{"domain":"a.com","results":[{"domain":"b.com","rank":1}]}`
	checkLists(t, []listCase{
		{name: "host with aliases", list: `{"host":"a.com","aliases":["x.com","y.com"]}`, want: "a.com"},
		{name: "host with a nested host", list: `{"host":"a.com","meta":{"cdn":"cloudflare.com"}}`, want: "a.com"},
		{name: "URL with a nested host", list: `{"url":"https://a.com","meta":{"cdn":"cloudflare.com"}}`, want: "a.com"},
		{name: "list of one", list: `{"url":"https://src.org/list","sites":["a.com"]}`, want: "a.com"},
		{name: "URL and URLs", list: `{"url":"https://src.org/list","urls":["a.com","b.com"]}`, want: "a.com b.com"},
		{name: "source and data", list: `{"source":"https://src.org/list","data":["a.com"]}`, want: "a.com"},
		{name: "domains as rows", list: `{"url":"https://src.org","domains":[[1,"a.com"],[2,"b.com"]]}`, want: "a.com#1 b.com#2"},
		{name: "domains with a stratum", list: `{"url":"https://src.org","domains":["a.com"],"category":"x"}`, want: "a.com/x", note: `from column "domains"`},
		{name: "field by flag", list: both, options: Options{Column: "domain"}, want: "a.com"},
		{name: "array by flag", list: both, options: Options{Column: "results"}, want: "b.com#1"},

		{name: "host and rows", list: both, err: `the field "domain" and the array "results" both hold hosts; choose one with --column`},
		{name: "URL with aliases", list: `{"url":"https://a.com","aliases":["x.com"]}`, err: `"url" and the array "aliases"`},
		{name: "nested", list: `{"data":{"host":"a.com","aliases":["x.com"]}}`, want: "x.com", err: `"data.host" and the array "aliases"`},
		{name: "too long for a row", list: `{"host":"a.com","aliases":["x.com"],"note":"` + strings.Repeat("x", maxRow/2) + `","more":"` + strings.Repeat("x", maxRow/2) + `"}`, want: "x.com", err: "--column"},
	})
}
