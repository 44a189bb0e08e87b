package importer

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

// refusalOf gives the error for a table, or "".
func refusalOf(table string, o Options) string {
	_, refusal, _ := strings.Cut(readAll("in", []byte(table), o, originAndDate), "error: ")
	return refusal
}

func TestEncodedBodiesAreRefused(t *testing.T) {
	wants := map[string]string{
		fmt.Sprintf("%x", group): "encoded", fmt.Sprintf(`\x%x`, group): "encoded", fmt.Sprintf("X'%X'", group): "encoded", fmt.Sprintf("% x", group): "encoded",
		base64.StdEncoding.EncodeToString([]byte(group)): "encoded", fmt.Sprintf("%d", []byte(group)): "encoded",
		`b'User-agent: *\nDisallow: /\n'`: "encoded", "b''": "encoded", "User-agent%3A+%2A%0ADisallow%3A+%2F": "have %0A",
		"User-agent: *_x000D_\nDisallow: /_x000D_\n": "have _x000D_",
	}
	for _, escape := range []string{`\n`, `\\n`, `\r`, `\x0A`, `\012`, `\u000a`, "&#10;", "&#xA;", "<br>", "_x000A_", "|"} {
		wants[strings.ReplaceAll(group, "\n", escape)] = "have " + escape + " in place"
	}
	for body, want := range wants {
		// A page with true line ends does not speak for the files.
		table := "host,status,body\na.org,200,\"" + body + "\"\nb.org,404,\"Not\nfound\"\n"
		for _, o := range []Options{{}, {BodyColumn: "body"}} {
			if got := refusalOf(table, o); !strings.HasPrefix(got, "line 2: the bodies") || !strings.Contains(got, want) {
				t.Errorf("%q: got %q, want %q", body, got, want)
			}
		}
	}
}

func TestShapesOfTables(t *testing.T) {
	const head = "host,date,status,body\n"
	for _, c := range []struct {
		name, table string
		options     Options
		want        string // "" if it is imported
	}{
		{name: "keys and values", table: "host,key,content\na.org,User-agent,*\na.org,Disallow,/\n", want: "line 3: each row holds one line"},
		{name: "lines", table: "host,line\na.org,User-agent: *\nb.org,User-agent: *\na.org,Disallow: /\n", options: Options{BodyColumn: "line"}, want: "line 4: each row holds one line"},
		{name: "lines with their own times", table: head + "a.org,2024-01-05 10:00:01,200,User-agent: *\na.org,2024-01-05 10:00:02,200,Disallow: /\n", want: "each row holds one line"},
		{name: "spaces for line ends", table: head + "a.org,2024,200,User-agent: * Allow: /\nb.org,2024,200,User-agent: * Disallow: /\n", want: "lost their line ends"},
		{name: "keyed by site", table: `{"https://a.org/robots.txt": "Allow: /", "b.org": null}`, want: "an object of its own"},
		{name: "keyed objects", table: `{"a.org": {"url": "https://a.org/", "body": "Allow: /"}, "b.org": {"url": "https://b.org/", "body": ""}}`, want: "an object of its own"},
		{name: "keyed lines", table: `{"a.org": "Allow: /"}` + "\n" + `{"b.org": "Allow: /"}`, want: "an object of its own"},
		{name: "keyed, with a flag", table: `{"a.org": "Allow: /"}`, options: Options{Column: "1"}, want: "an object of its own"},
		{name: "keyed by column", table: `{"url": {"0": "a.org"}, "body": {"0": "Allow: /"}}`, want: "an object of its own"},
		{name: "statuses under an odd name", table: "host,rc,body\na.org,200,Allow: /\nb.org,404,\n", want: `"rc" seems to hold the HTTP statuses`},
		{name: "a history under an odd name", table: "host,seen,body\na.org,2024-02-01,\"" + group + "\"\na.org,2024-01-01,Allow: /\n", want: `name column "seen" with --date-column`},

		{name: "one-line files over time", table: head + "a.org,2024-01-05,200,User-agent: *\nb.org,2024-01-05,200,Disallow: /\na.org,2024-02-05,200,Disallow: /\n"},
		{name: "one-line files on one day", table: head + "a.org,2024-01-05 10:00,200,Allow: /a\na.org,2024-01-05 11:00,200,Allow: /b\n"},
		{name: "a row twice", table: head + strings.Repeat("a.org,2024,200,User-agent: * Disallow: /\n", 2)},
		{name: "one-line files among others", table: head + "a.org,2024,200,User-agent: *\na.org,2024,200,Allow: /\nb.org,2024,200,\"" + group + "\"\n"},
		{name: "no files", table: head + "a.org,2024,404,Not found\nb.org,2024,200,\nc.org,2024,200,<html>\n"},
		{name: "stray texts in a named column", table: head + "a.org,2024,200,Not found\n", options: Options{BodyColumn: "body"}},
	} {
		if got := refusalOf(c.table, c.options); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
