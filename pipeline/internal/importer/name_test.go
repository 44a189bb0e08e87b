package importer

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func readFiles(t *testing.T, path string, o Options, members ...member) string {
	return readAll(path, tarOf(t, members...), o, originAndDate)
}

func TestNameOfOneFile(t *testing.T) {
	for want, names := range map[string][]string{
		"https://example.com": {
			"example.com.robots.txt", "example.com_robots.txt", "example.com.robots", "example.com robots.txt", "example.comrobots.txt", "example.com_robots_txt",
			"robots_example.com", "robots-example.com.txt", "robots.txt.example.com", "robots_txt_example.com.txt", "0001_example.com.txt",
			"https_example.com", "https___example.com_robots.txt", "https%3A%2F%2Fexample.com%2Frobots.txt", "example.com:443", "example.com.txt.gz",
			"top-2000/example.com", "CC-MAIN-2024-10/example.com", "example.com_2024.txt",
		},
		"https://example.com:8443": {"example.com:8443", "example.com_8443.txt", "example.com%3A8443", "example.com+8443/robots.txt", "example.com_8443_robots.txt"},
		"http://example.com":       {"http_example.com.txt", "example.com_80"},
		"https://example.com 2024-01-05": {
			"example.com_2024-01-05.txt", "example.com-20240105", "example.com.2024-01-05.robots.txt", "2024-01-05_example.com", "20240105-example.com.txt",
			"robots_2024-01-05_example.com", "example.com/2024-01-05/robots.txt",
			"example.com/robots-2024-01-05.txt", "example.com/2024/01/05/robots.txt",
		},
		"https://example.com 2024-01-05 12:00": {
			"example.com/20240105120000.txt", "example.com/20240105120000", "example.com/1704456000.txt",
			"example.com_2024-01-05T12-00-00Z.txt",
		},
		"https://example.com 2025-01-01": {"example.com_2025-01.txt"},
		"https://robots.net":             {"robots.net", "robots.net.txt", "robots.net-robots.txt"},
		"https://robots.co.uk":           {"robots.co.uk.txt"},
		"https://robots.ox.ac.uk":        {"robots.ox.ac.uk", "robots.ox.ac.uk.txt"},
		"https://robots-txt.com":         {"robots-txt.com", "robots-txt.com/robots.txt"},
		"https://20240105.com":           {"20240105.com.txt"},
		"https://expo-2020-10.org":       {"expo-2020-10.org"},
		"https://a_b.example.com":        {"a_b.example.com"},
		"https://192.0.2.1":              {"192.0.2.1", "192.0.2.1.txt", "192.0.2.1/robots.txt"},
		whyNoHost: {
			"example_com.txt", "example.com_1.txt", "example.com (1).txt", "example.com.old", "site_example.com", "example.com/1.txt", "example.com/about",
			"robots.txt", "2024-01-05.txt", "v1.2/robots.txt", "Study.ipynb", "fetch_all.py",
		},
	} {
		for _, name := range names {
			if got := strings.TrimPrefix(readFiles(t, "in", Options{}, member{name: name, body: group}), name+": "); got != want {
				t.Errorf("%s gives %s, want %s", name, got, want)
			}
		}
	}
}

func TestContentDecidesForADoubtfulName(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"wiki.corp", group, "https://wiki.corp"},
		{"wiki.corp", "", whyNoGroup},
		{"run.bat", "echo", whyNoGroup},
		{"collect.py", "print(1)", whyScript},
		{"run.sh", "#!/bin/sh\ncurl x", whyScript},
		{"gov.py", group, "https://gov.py"},
		{"www.news.md", "", "https://www.news.md"},
		{"shop.pl", "<!doctype html>", "https://shop.pl"},
		{"shop.pl.txt", "Not found", "https://shop.pl"},
		{"example.com", "Not found", "https://example.com"},
	} {
		if got := strings.TrimPrefix(readFiles(t, "in", Options{}, member{name: c.name, body: c.body}), c.name+": "); got != c.want {
			t.Errorf("%s with %q gives %s, want %s", c.name, c.body, got, c.want)
		}
	}
}

func TestOtherNamesDecide(t *testing.T) {
	var plain []string
	for i := range 30 {
		plain = append(plain, fmt.Sprintf("site%d.org.txt", i))
	}
	for _, c := range []struct {
		name  string
		files []string
		want  string // of the first
	}{
		{"all have the prefix", []string{"robots.a.org", "robots.b.org"}, "https://a.org"},
		{"one has the prefix", []string{"robots.a.org", "b.org"}, "https://robots.a.org"},
		{"one of many has the prefix", append([]string{"robots-a.org.txt"}, plain...), "https://robots-a.org"},
		{"all have a scheme", []string{"http-a.org.txt", "https-b.org.txt"}, "http://a.org"},
		{"one has a scheme", []string{"http-a.org.txt", "b.org.txt"}, "https://http-a.org"},
		{"all have a long scheme", []string{"http---a.org.txt", "https---b.org.txt"}, "http://a.org"},
		{"a page", []string{"a.org/b.org", "a.org/robots.txt"}, "a.org/b.org: " + whyPage},
		{"a robots.txt further down", []string{"a.org/b.org/robots.txt", "a.org/robots.txt"}, "a.org/b.org/robots.txt: " + whyPage},
		{"a folder that is no site's", []string{"a.org/b.org", "c.org/robots.txt"}, "https://b.org"},
	} {
		var members []member
		for _, name := range c.files {
			members = append(members, member{name: name, body: group})
		}
		if got, _, _ := strings.Cut(readFiles(t, "in", Options{}, members...), "\n"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestDateOfASavedFile(t *testing.T) {
	given := time.Unix(1e9, 0)
	for _, c := range []struct {
		name, path, file string
		options          Options
		want             string
	}{
		{"the archive's name", "top-2024-01-05.tar", "a.org", Options{}, "https://a.org"},
		{"the archive's name in a split", "top-2024-01-05.tar", "a.org", Options{Split: "day"}, "https://a.org 2024-01-05"},
		{"a folder", "in", "2024-01-05/a.org/robots.txt", Options{}, "https://a.org"},
		{"a folder for each part", "in", "2024/01/05/a.org", Options{Split: "day"}, "https://a.org 2024-01-05"},
		{"a folder with a time", "in", "20240105120000/a.org/robots.txt", Options{Split: "day"}, "https://a.org 2024-01-05 12:00"},
		{"a folder of a month", "in", "2025-01-robots.txt/a.org", Options{Split: "month"}, "https://a.org 2025-01-01"},
		{"the inner of two dates", "in", "made-2025-03-01/2024_01_05/a.org", Options{Split: "year"}, "https://a.org 2024-01-05"},
		{"a count below a date", "in", "2024-01-05/top-2000/a.org", Options{Split: "day"}, "https://a.org 2024-01-05"},
		{"a year below a date", "made-2025-03-01.tar", "2019/a.org", Options{Split: "year"},
			"error: 2019/a.org: its path tells two years, 2025 and 2019; rename the folder that has the wrong one"},
		{"--date comes first", "in", "a.org_2024-01-05.txt", Options{Date: given}, "https://a.org"},
		{"but not in a split", "in", "2024-01-05/a.org", Options{Date: given, Split: "day"}, "https://a.org 2024-01-05"},
		{"a folder above", "2024-01-05/in", "a.org", Options{}, "https://a.org"},
		{"a folder above in a split", "2024-01-05/in", "a.org", Options{Split: "day"}, "https://a.org 2024-01-05"},
		{"a year", "in", "popular-2019/a.org", Options{Split: "year"}, "https://a.org 2019-01-01"},
		{"too coarse", "in", "2024-01/a.org", Options{Split: "day"}, "error: 2024-01/a.org: its date tells no day; use --split month"},
		{"none", "in", "a.org", Options{Split: "day"}, "error: a.org: " + errUndated.Error()},
		{"none but --date", "in", "a.org", Options{Date: given, Split: "day"}, "https://a.org"},
	} {
		if got := readFiles(t, c.path, c.options, member{name: c.file}); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
