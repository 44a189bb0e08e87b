package finding_test

import "testing"

func TestStrayText(t *testing.T) {
	examples := []example{
		{"an error message", "Not found\nTry again: later\n", at(0), "no User-agent"},
		{"every key mistyped", "# ours\nUser agent: *\nDisallow /", at(0), `line 2 is meant as one, start it with "User-agent:"`},
		{"JSON", "{\n\"error\": 404,\n\"path\": \"/robots.txt\"\n}", at(0), "JSON"},
		{"rich text", `{\rtf1\ansi User-agent: *\par Disallow: /}`, at(0), "rich text"},
		{"bad bytes after a mark", "\uFEFFIntrouvable \xe9\n", at(0), ""},
		{"comments", "# nothing here\n", nil, ""},
		{"a sitemap among prose", "Hello\nSitemap: https://a.example/s.xml\n", nil, ""},
		{"a web page", "<html>Not found</html>", nil, ""},
	}
	expect(t, "stray_text", examples)
	for _, e := range examples {
		if found := findingsIn(e.body); e.lines != nil && len(found) != 1 {
			t.Errorf("%s has the findings %v, want one", e.name, found)
		}
	}
}
