package input

import (
	"fmt"
	"strings"
	"testing"
)

func TestQuotesThatPairUpByChance(t *testing.T) {
	const hidden = "makes one cell of what looks like several"
	urls := Options{EveryRow: true, WholeURLs: true}
	with := func(q Quotes) Options { return Options{EveryRow: true, WholeURLs: true, Quotes: q} }
	var cases []tableCase
	for _, delimiter := range []string{"\t", ",", ";", "|"} {
		table := strings.NewReplacer("~", delimiter).Replace
		captionFirst := table("\"dawn~https://a.com/1\nnoon~https://a.com/2\nsize 9\"~https://b.com/3\n")
		urlFirst := table("https://a.com/1~\"dawn\nhttps://a.com/2~noon\nhttps://b.com/3~size 9\"\n")
		cases = append(cases, []tableCase{
			{name: "caption first", content: captionFirst, options: urls, want: "|", err: "line 1: a quote in this row " + hidden},
			{name: "URL first", content: urlFirst, options: urls, want: "|", err: hidden},
			{name: "host list", content: table("host~name\na.com~\"A\nb.com~B\"\n"), want: "host|name", err: "line 2: a quote in this row " + hidden},
			{name: "last row without a URL", content: table("text~url\n\"x~https://a.com/1\ny\"~\nz~https://a.com/2\n"), options: urls, want: "text|url", err: hidden},
			{name: "within a line", content: table("a~url~b\nx~https://a.com/1~y\n\"x~https://a.com/2~y\"\n"), options: urls, want: "a|url|b\n2 x|https://a.com/1|y", err: hidden},
			{name: "never closed", content: table("https://a.com/1~\"dawn\nhttps://a.com/2~noon\n"), options: urls, err: "line 1: a quote in this row is not closed properly by line 2; " + quotesAdvice},
			{name: "as text", content: captionFirst, options: with(noQuotes), want: "|\n1 \"dawn|https://a.com/1\n2 noon|https://a.com/2\n3 size 9\"|https://b.com/3"},
			{name: "as CSV", content: table("host~name\na.com~\"A\nb.com~B\"\n"), options: with(csvQuotes), want: table("host|name\n2 a.com|A\nb.com~B")},
			{name: "a title in quotes", content: table("text~url\n\"Dawn\" by Ann~https://a.com/1\n"), options: urls, want: "text|url\n2 \"Dawn\" by Ann|https://a.com/1"},
			{name: "a document with a link", content: table("url~text\nhttps://a.com/1~\"See\nhttps://b.com/2~or not\nand so on\"\n"), options: urls,
				want: table("url|text\n2 https://a.com/1|See\nhttps://b.com/2~or not\nand so on")},
			{name: "links in a document, and no header", content: table("https://a.com/1~\"See\nhttps://b.com/2\nhttps://b.com/3\"\n"), options: urls,
				want: "|\n1 https://a.com/1|See\nhttps://b.com/2\nhttps://b.com/3"},
			{name: "prose that starts with a host", content: table("url~text\nhttps://a.com/1~\"News\nShop.com~ Inc. grew\"\n"), options: urls,
				want: table("url|text\n2 https://a.com/1|News\nShop.com~ Inc. grew")},
		}...)
	}
	checkTables(t, append(cases,
		tableCase{name: "odd quotes in TSV", content: "text\turl\n\"Big\" 9\" pie\thttps://a.com/1\n", options: urls, want: "text|url\n2 \"Big\" 9\" pie|https://a.com/1"},
		tableCase{name: "after the sample", content: strings.Repeat("x\ta.com\n", sampleRows) + "\"x\tb.com\ny\"\tc.com\n", options: with(""), want: "|" + numbered(sampleRows, "x|a.com"), err: "line 1001"},
		tableCase{name: "unknown value", content: "a.com", options: with("some"), err: "--quotes must be csv or none"},
	))
}

// numbered spells n equal rows.
func numbered(n int, row string) string {
	var rows strings.Builder
	for i := range n {
		fmt.Fprintf(&rows, "\n%d %s", i+1, row)
	}
	return rows.String()
}
