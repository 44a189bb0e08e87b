package dataset

import (
	"encoding/xml"
	"html"
	"strings"

	"github.com/robotscensus/robotscensus/internal/input"
)

// A urlList is how the URLs that are kept of a sitemap are written.
type urlList struct {
	start, end string
	entry      func(url string) string
}

// urlListFor gives a URL set, a table or plain text, as the output's name asks.
func urlListFor(out *outFile) urlList {
	switch out.ending {
	case ".xml":
		return urlList{
			start: xml.Header + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n", end: "</urlset>\n",
			entry: func(url string) string { return "<url><loc>" + html.EscapeString(url) + "</loc></url>" },
		}
	case ".csv", ".tsv":
		return urlList{start: "url\n", entry: func(url string) string {
			if strings.ContainsAny(url, `"`+"\t") || out.ending == ".csv" && strings.Contains(url, ",") {
				return quoteCell(url)
			}
			return url
		}}
	}
	return urlList{entry: func(url string) string { return url }}
}

func (l urlList) rewrite(row *input.Row) (string, error) { return l.entry(row.Source), row.Fault() }
