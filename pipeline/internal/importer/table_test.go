package importer

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/robotscensus/robotscensus/internal/capture"
)

func TestTables(t *testing.T) {
	const head = "url,date,status,body\n"
	for _, c := range []struct {
		name, table string
		options     Options
		want        string // a pattern for all that is read
	}{
		{name: "line ends and spaces stay", table: head + "a.org,2024-01-07,200,\" Disallow: /\r\nx\ry\n\"\n",
			want: `https://a.org 2024-01-07 200 " Disallow: /\\r\\nx\\ry\\n"`},
		{name: "Wayback index", table: "urlkey,timestamp,original,statuscode,content\n\"org,a)/robots.txt\",20240107120000,http://a.org:80/robots.txt,-,Allow: /\n",
			want: `http://a.org 2024-01-07 12:00 assumed 200 "Allow: /"\n0 in: rows with a body but no HTTP status .*: 1`},
		{name: "Wayback URL", table: "url,status,body\nhttps://web.archive.org/web/20240107120000id_/https://a.org/robots.txt,200,Allow: /\n",
			want: `https://a.org 2024-01-07 12:00 200 "Allow: /"`},
		{name: "pandas", table: ",Domain,Fetched At,Status Code,robots_txt\n0,a.org,2024-01-07 00:00:00+00:00,200.0,Allow: /\n1,b.org,2024-01-07,404.0,\n2,c.org,,,\n3,d.org,2024-01-07,200.0,\n",
			want: `https://a.org 2024-01-07 200 "Allow: /"\nhttps://b.org 2024-01-07 404 ""\nhttps://d.org 2024-01-07 200 ""\n1 in: rows with neither .*: 1`},
		{name: "the collector's failures", table: head + "a.org,,timeout,\nb.org,,0,timed out\nc.org,,-1,\nd.org,NA,NA,NA\n", want: `4 in: rows with neither .*: 4`},
		{name: "JSON Lines", table: `{"url": "https://a.org/", "timestamp": 1704585600000000, "response": {"status": 200, "body": "Allow: /"}}` + "\n" + `{"url": "https://b.org/"}`,
			want: `https://a.org 2024-01-07 200 "Allow: /"\n1 in: rows with neither .*: 1`},
		{name: "a key that comes late", table: strings.Repeat(`{"host": "a.org", "body": "Allow: /"}`+"\n", 1001) + `{"host": "b.org", "body": "No", "status": 404}`,
			want: `(https://a.org assumed .*\n)+https://b.org 404 "No"\n0 .*: 1001`},
		{name: "spellings of a status", table: "host;status;body\na.org;4.04E+02;\nb.org;404 Not Found;\nc.org;<Response [404]>;\nd.org;HTTP/1.1 404;\ne.org;404,0;Allow: /\nf.org;timeout after 300 s;\n",
			want: `(https://[a-e].org 404 .*\n){5}1 in: rows with neither .*: 1`},
		{name: "a time that is no date", table: "host,time,seen,status,body\na.org,0.35,2024-01-07,200,Allow: /\n", want: `0 in: the dates in column "seen" .*--date-column\nhttps://a.org 200 .*`},
		{name: "a time that is a date", table: "host,time,status,body\na.org,2024-01-07,200,Allow: /\n", want: `https://a.org 2024-01-07 200 .*`},
		{name: "a comment in the first cell", table: "body,host,status\n# none,a.org,200\nAllow: /,b.org,200\n", want: `https://a.org 200 "# none"\nhttps://b.org .*`},
		{name: "no statuses", table: "host,body\na.org,Allow: /\n", want: `https://a.org assumed 200 "Allow: /"\n0 .*--status-column`},
		{name: "the column that fits", table: "host,text,robots,status,code\na.org,News,Allow: /,ok,200\n", want: `https://a.org 200 "Allow: /"`},
		{name: "no column fits", table: "host,status,text\na.org,200,News\n", want: `https://a.org 200 "News"\nerror: line 2: no body holds a line.*--body-column`},
		{name: "flags", table: "wo;wann;wie;was\na.org;2024-01-07;200;Allow: /\n", options: Options{Column: "wo", DateColumn: "2", StatusColumn: "WIE", BodyColumn: "was"},
			want: `https://a.org 2024-01-07 200 "Allow: /"`},
		{name: "encoding", table: "host,status,body\na.org,200,Allow: /\xe8\n", options: Options{Encoding: "windows-1250"}, want: `https://a.org 200 "Allow: /č"`},
		{name: "two columns of hosts", table: "domain,url,status,body\na.org,https://www.a.org/,200,Allow: /\n", want: `0 .*"url" names other hosts.*\nhttps://a.org 200 .*`},
		{name: "a second column called website", table: "url,website,status,body\nhttps://a.org/,b.org,200,Allow: /\n", want: `0 .*"website" names other hosts.*\nhttps://a.org 200 .*`},
		{name: "rows for something else", table: head + "a.org/x/robots.txt,,200,x\nno host,,200,x\nb.org,2024,200,Allow: /\n",
			want: `1 in: line 2: .* is neither an origin nor .*\n1 in: line 3: "no host" is not a host.*\nhttps://b.org .*`},
		{name: "other pages beside a column of hosts", table: "domain,url,status,body\na.org,https://a.org/robots.txt,200,Allow: /\na.org,https://a.org/ads.txt,200,x\nb.org,,404,\n",
			want: `https://a.org 200 "Allow: /"\n1 in: line 3: .*ads.txt" is neither an origin nor .*\nhttps://b.org 404 ""`},
		{name: "a home page beside a column of hosts", table: "domain,url,status,body\na.org,https://a.org/en/,200,Allow: /\n", want: `https://a.org 200 "Allow: /"`},
		{name: "Wayback URL beside a column of hosts", table: "domain,url,status,body\na.org,https://web.archive.org/web/20240107120000/https://a.org/robots.txt,200,Allow: /\n",
			want: `0 in: hosts are taken from .*\nhttps://a.org 2024-01-07 12:00 200 "Allow: /"`},
		{name: "year, month and day", table: "year,month,day,host,status,body\n2024,2,5,a.org,200,Allow: /\n2024,3,,b.org,404,\n", want: `https://a.org 2024-02-05 .*\nhttps://b.org 2024-03-01 .*`},
		{name: "date and time", table: "date,time,host,status,body\n2024-02-05,23:10:00,a.org,200,Allow: /\n", want: `https://a.org 2024-02-05 23:10 .*`},
		{name: "null bodies", table: "host,status,body\na.org,200,NA\nb.org,200,null\nc.org,200,Allow: /\nd.org,200\n",
			want: `https://b.org 200 "null"\nhttps://c.org .*\nhttps://d.org 200 ""\n1 in: .* body is null .* not imported: 1`},
		{name: "a site's own backslashes", table: "host,status,body\na.org,200,User-agent: *\\nAllow: /\nb.org,200,\"Allow: /\n\"\n", want: `https://a.org 200 .*\nhttps://b.org 200 .*`},
		{name: "a body past the limit", table: "host,status,body\na.org,200,Allow: /" + strings.Repeat("a", capture.MaxBodyBytes), want: `https://a.org truncated 200 "Allow: /a+"`},

		{name: "no bodies", table: "host,rank\na.org,1\n", want: `error: not a WARC .*: no column of bodies .*"host", "rank".*--body-column.*`},
		{name: "two columns of bodies", table: "host,body,body\na.org,x,y\n", want: `error: --body-column "body": several columns .*`},
		{name: "ambiguous date", table: head + "a.org,01/07/2024,200,\n", want: `error: line 2: "01/07/2024" is an ambiguous date.*`},
		{name: "two statuses", table: head + "a.org,2024,301 > 200,x\n", want: `error: line 2: "301 > 200" is no HTTP status.*`},
		{name: "no date in a row", table: head + "a.org,,200,\n", want: `error: line 2: column "date" has no date.*--date`},
		{name: "no dates to split by", table: "host,body\na.org,x\n", options: Options{Split: "day"}, want: `error: line 2: --split needs a date.*--date-column.*`},
		{name: "commas without quotes", table: head + "a.org,2024,200,Allow: /a,b\n", want: `error: line 2: .*not in quotes\?`},
		{name: "lines without quotes", table: head + "a.org,2024,200,User-agent: *\nDisallow: /\n", want: `.*\nerror: line 3: .*not in quotes\?`},
		{name: "escaped line ends", table: "host\tstatus\tbody\na.org\t200\tUser-agent: *\\nDisallow: /\n", want: `.*\nerror: line 2: the bodies have .n in place of line ends.*`},
		{name: "an array of lines", table: `{"host": "a.org", "body": ["User-agent: *", "Disallow: /"]}`, want: `error: line 1: the body is an array.*`},
		{name: "cut JSON", table: `{"host": "a.org", "body": "x"}` + "\n" + `{"host": "b.org", "bo`, want: `.*\nerror: line 2: invalid JSON.*`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readAll("in", []byte(c.table), c.options, func(c *capture.Capture) string {
				text := originAndDate(c)
				if c.StatusAssumed {
					text += " assumed"
				}
				if c.Truncated {
					text += " truncated"
				}
				return fmt.Sprintf("%s %d %.40q", text, c.Status, c.Body)
			})
			if !regexp.MustCompile(`^` + c.want + `$`).MatchString(got) {
				t.Errorf("got\n%.600s\nwant\n%s", got, c.want)
			}
		})
	}
}
