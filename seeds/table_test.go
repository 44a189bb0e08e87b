package seeds

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	checkLists(t, []listCase{
		{name: "comments", list: "# a, b\n\n A.com. # see, c.com\n// d.com\n\tb.com\t#x\n#e.com\nf.com // g\n", want: "a.com b.com f.com"},
		{name: "repeats", list: "a.com\nhttps://a.com/x\n", want: "a.com a.com"},
		{name: "commas in URLs", list: "https://a.com/x,y\nb.com\nhttp://c.com:81/?q=1;2\n", want: "a.com b.com http://c.com:81"},
		{name: "decorated", list: "- a.com\n'b.com'\n“c.com”\n\"d.com\"\n<https://e.com>\n=\"f.com\"\n", want: "a.com b.com c.com d.com e.com f.com"},
		{name: "trailing commas", list: "a.com,\nb.com,\nc.com", want: "a.com b.com c.com"},
		{name: "header", list: "Website\na.com\n", want: "a.com"},
		{name: "no hosts in disguise", list: "My hosts\nhosts.csv\na.com\n1.5\nann@b.com\nnot c.com\nTotal\nftp://ann:secret@d.com\ne\x00.com\n", want: "a.com", bad: "1 2 4 5 6 7 8 9"},
		{name: "second host in a row", list: "a.com\nb.com, c.com\nd.com\n", want: "a.com b.com d.com", bad: "2+"},
		{name: "starts with a bracket", list: "[::1]:8443\na.com", want: "[::1]:8443 a.com"},
		{name: "unknown top-level domain", list: "a.yu\nb.loopback", want: "a.yu b.loopback"},
		{name: "spaces as delimiter", list: "  1  a.com\n  2  b.com\n", want: "a.com#1 b.com#2"},
		{name: "counts are no ranks", list: "9 a.com\n4 b.com\n", want: "a.com b.com"},
		{name: "hosts file", list: "0.0.0.0 a.com\n0.0.0.0 b.com\n", want: "a.com b.com"},
		{name: "DOS end", list: "a.com\r\n\x1a", want: "a.com"},
		{name: "long row", list: "a.com\n" + strings.Repeat("x", 1<<20) + "\nb.com", want: "a.com b.com", bad: "2"},
		{name: "first host after the sample", list: strings.Repeat("# x\n", 2*sampleRows) + "1,a.com", want: "a.com#1"},

		{name: "empty", err: "list: no hosts found: the list is empty"},
		{name: "only comments", list: "# a.com\n\n", err: "the list is empty"},
		{name: "all bad", list: "one\ntwo\n", err: `every row is bad; line 1: "one"`},
		{name: "prose", list: "see a.com\nand b.com\n", err: "every row is bad"},
		{name: "bad without end", list: strings.Repeat("y\n", 2*maxLeadingBad), err: "in the first 10000 rows"},
		{name: "HTML", list: "<!DOCTYPE html>\na.com\n", err: "HTML"},
		{name: "binary", list: strings.Repeat("\x01\x02\x03", 50) + "\na.com\n", err: "not text"},
	})
}

func TestHostColumn(t *testing.T) {
	checkLists(t, []listCase{
		{name: "Tranco", list: "1,a.com\r\n7,b.com\r\n", want: "a.com#1 b.com#7"},
		{name: "CrUX", list: "origin,rank\nhttp://a.com,1000\nhttps://b.com,1000\n", want: "http://a.com#1000 b.com#1000"},
		{name: "reversed", list: "#pr_pos\t#pr_val\t#host_rev\n1\t2.5E7\tcom.example\n2\t0.02\tuk.co.example.www\n", want: "example.com www.example.co.uk"},
		{name: "reversed, by flag", list: "host_rev,mirror\nde.a,b.de\n", options: Options{Column: "1"}, want: "a.de"},
		{name: "other names for the same hosts", list: "url,domain\nhttp://A.com/x,a.com\n", want: "a.com"},
		{name: "no note with the flag", list: "url,domain\nwww.a.com,a.com\n", options: Options{Column: "domain"}, want: "a.com"},
		{name: "order of names", list: "url,origin,Domain name\nu.com,o.com,d.com\n", want: "d.com", note: `column "origin" names other hosts`},
		{name: "host first", list: "domain,host\nd.com,h.com\n", want: "h.com", note: `from column "host"; column "domain" names other hosts, such as d.com for h.com`},
		{name: "name that misleads", list: "origin,Domain,addr\nFrance,Health,a.fr\n", want: "a.fr"},
		{name: "by content", list: "Name,Mail,Score,User,Webseite\nA,x@m.com,1.5,jo.smith,a.com\n", want: "a.com"},
		{name: "company named like a host", list: "Booking.com,booking.com\nA,a.com\nB,b.com\n", want: "booking.com a.com b.com"},
		{name: "names before addresses", list: "192.0.2.1,a.co.za\n", want: "a.co.za"},
		{name: "flags by name", list: "Von,Nach,Art,Platz\na.com,b.com,x,3\n", options: Options{Column: "nach", StratumColumn: "ART", RankColumn: "Platz"}, want: "b.com/x#3"},
		{name: "flags by position", list: "a.com,b.com,x,3\n", options: Options{Column: "2", StratumColumn: "3", RankColumn: "4"}, want: "b.com/x#3"},

		{name: "ambiguous", list: "site,mirror\na.com,b.com\n", err: `columns "site", "mirror" all hold hosts; choose one with --column`},
		{name: "ambiguous without header", list: "a.com,b.com\nc.com,d.com\n", err: "columns 1, 2 all hold hosts"},
		{name: "same name twice", list: "url,url\na.com,b.com\n", err: "ambiguous"},
		{name: "only e-mail", list: "name,email\nAnn,ann@a.com\n", err: "name it with --column"},
		{name: "only companies", list: "Booking.com,1\nA,2\nB,3\n", err: "name it with --column"},
		{name: "empty host column", list: "host,referrer\n,a.com\n", err: "the row has no host"},
		{name: "no such column", list: "host,kind\na.com,x\n", options: Options{StratumColumn: "sector"}, err: `--stratum-column "sector": no such column; the columns are "host", "kind"`},
		{name: "only a header", list: "host,rank\n", err: "the list is empty"},
	})
}

func TestSpreadsheets(t *testing.T) {
	checkLists(t, []listCase{
		{name: "semicolons", list: "URL;Category;Share\nhttps://a.com/;News, TV;1,5\n", want: "a.com/News, TV"},
		{name: "tabs", list: "name\thost\nStore #5, Inc.\ta.com\n", want: "a.com"},
		{name: "sep line", list: "sep=^\nhost^rank\na.com^2\n", want: "a.com#2"},
		{name: "titles, gaps and totals", list: "Domains,,\nAs of 1.5.2026,,\n,,\n,url,category\n,a.com,x\n,,\n,Total,1\n", want: "a.com/x", bad: "7"},
		{name: "title with a URL", list: "Website:,https://source.org\nrank,domain\n1,a.com\n", want: "a.com#1", bad: "1"},
		{name: "title that is a host", list: "source.org\nhost,stratum\na.com,x\n", want: "a.com/x", bad: "1"},
		{name: "more titles than rows", list: "T\nU\nV\nurl;category\nhttps://a.com/;x\n", want: "a.com/x"},
		{name: "mostly short rows", list: "url,category\nhttps://a.com/,x\nhttps://b.com/\nhttps://c.com/\nhttps://d.com/\n", want: "a.com/x b.com c.com d.com"},
		{name: "header that looks like a host", list: "id,Domain.name\n1,a.com\n", want: "a.com"},
		{name: "value like a header", list: "a.com,website\nb.com,domain\n", want: "a.com b.com"},
		{name: "bad first row", list: "1,nothing\n2,a.com\n", want: "a.com#2", bad: "1"},
		{name: "number sign in header", list: "#,Domain,Category\n1,a.com,C# blogs\n", want: "a.com/C# blogs"},
		{name: "joined files", list: "host,rank\na.com,1\n\ufeffhost,rank\nb.com,2\n", want: "a.com#1 b.com#2"},
		{name: "quotes", list: "note,host,stratum\n\"x,\n# y\nz.com,\"\"\",\"a.com\",\"b \"\"c\"\"\"\nx,bad\n", want: `a.com/b "c"`, bad: "5"},
		{name: "stray quotes", list: "name,host\n\"Best\" shop,a.com\n5\" disks,b.com\n", want: "a.com b.com"},
		{name: "spaces around quotes", list: "name,host\n\"A, B\" ,a.com\nC, \"c.com\"\n", want: "a.com c.com"},
		{name: "open quote", list: "name,host\n\"A,a.com\nB,b.com\n\"C\",c.com\n", err: "line 2: a quote in this row is not closed"},
		{name: "more titles than rows, and no header", list: "T\nU\nx,a.com\n", want: "a.com", bad: "1 2"},
		{name: "short row", list: "rank,host\n1\n2,a.com\n", want: "a.com#2", bad: "2"},
	})
}

func TestRowsThatStartWithNumberSign(t *testing.T) {
	checkLists(t, []listCase{
		{name: "names", list: "name,domain\n#1 Auto,a.com\nB,b.com\n#MeToo,c.org\n", want: "a.com b.com c.org"},
		{name: "ranks", list: "Rank\tDomain\n#1\ta.com\n#2\tb.com\n", want: "a.com#1 b.com#2"},
		{name: "no header", list: "#1,a.com\n#2,b.com\n", want: "a.com#1 b.com#2"},
		{name: "ranks beside them", list: "#1 Auto|1|x|a.com\nB|2|y|b.com\n", want: "a.com#1 b.com#2"},
		{name: "under a title with a host", list: "Source:,https://x.org\nname,site,n\n#1 Auto,a.com,1\n", want: "a.com", bad: "1"},
		{name: "first row", list: "#MeToo;a.org\nB;b.com\n", want: "a.org b.com"},
		{name: "spaces", list: "#1 a.com\n# not c.com\n#2 b.com\n", want: "a.com#1 b.com#2"},
		{name: "short rows", list: "name,domain,category\n#A,a.com\nB,b.com\n", want: "a.com b.com"},
		{name: "unfamiliar header", list: "Platz;Webseite\n#1;a.com\n", want: "a.com"},
		{name: "cell of two lines", list: "name,host,note\n#1,a.com,\"x\ny\"\n", want: "a.com"},
		{name: "after the sample", list: strings.Repeat("A,a.com\n", sampleRows) + "#B,b.com\n#c,c.com,x\n", want: strings.Repeat("a.com ", sampleRows) + "b.com"},

		{name: "ranked row commented out", list: "1,a.com\n#2,b.com\n# 3,c.com\n4,d.com\n", want: "a.com#1 d.com#4"},
		{name: "named row commented out", list: "name,domain\nA,a.com\n# Old,b.com\n", want: "a.com"},
		{name: "host commented out", list: "domain,category\n#a.com,news\nb.com,shop\n", want: "b.com/shop"},
		{name: "host in another column", list: "domain,mirror\n#a.com,m.com\nb.com,n.com\n", want: "b.com"},
		{name: "comment of another width", list: "1,a.com\n# see, b.com, or\n# see, c.com, too\n", want: "a.com#1"},
		{name: "comments in plain text", list: "#see,x.com\na.com\n#see,b.com\n#see,c.com\n", want: "a.com"},
		{name: "comment above the header", list: "#source,x.org\n#by,y.org\nname,domain\nA,a.com\n", want: "a.com"},
		{name: "comment above the rows", list: "# Source, https://x.org\n1,a.com\n", want: "a.com#1"},
		{name: "quote in a comment", list: "name,host\n# x,\"y\nA\",a.com\n", want: "a.com"},
	})
}

func TestWideRows(t *testing.T) {
	checkLists(t, []listCase{
		{name: "host pushed aside", list: "name,domain\nB,b.com\nFoo, Amazon.com,c.com\n", want: "b.com", bad: "3"},
		{name: "most rows", list: "name,domain\nFoo, Amazon.com,c.com\nBar, Ebay.com,d.com\nB,b.com\n", want: "b.com", bad: "2 3"},
		{name: "in the middle", list: "name,domain,category\nB,b.com,x\nFoo, Amazon.com,c.com,y\nFoo, Amazon.com,c.com,\n", want: "b.com/x", bad: "3 4"},
		{name: "no header", list: "A,a.com\nB,b.com\nFoo, Amazon.com,c.com\n", want: "a.com b.com", bad: "3"},
		{name: "stratum cut in two", list: "domain,category\na.com,News, TV\n", want: "a.com/News", bad: "2+"},
		{name: "second host after a rank", list: "rank,domain\n1,a.com,b.com\n", want: "a.com#1", bad: "2+"},
		{name: "second host under one name", list: "domain\na.com,b.com\nc.com,d.com\n", want: "a.com c.com", bad: "2+ 3+"},
		{name: "spare delimiters", list: "name,domain,mirror\nA,a.com,m.com,\nB,b.com,n.com,\n", want: "a.com b.com"},
		{name: "one word above two columns", list: "Domains\nA,a.com\n#B,b.com\n", want: "a.com b.com"},
	})
}

func TestSeveralURLsInACell(t *testing.T) {
	checkLists(t, []listCase{
		{name: "comma", list: "c.com\nhttps://a.com/,https://b.com/\nd.com\n", want: "c.com d.com", bad: "2"},
		{name: "bar", list: "name,url\nA,https://a.com/|https://b.com/\nC,c.com\n", want: "c.com", bad: "2"},
		{name: "lines", list: "name,url\nA,\"https://a.com/\nhttps://b.com/\nhttps://c.com/\"\nD,d.com\n", want: "d.com", bad: "2"},
		{name: "JSON", list: `["https://a.com/;https://b.com/","c.com"]`, want: "c.com", bad: "1"},
		{name: "query", list: "https://a.com/?u=https://x.com/,https://y.com/\nb.com\nc.com\n", want: "a.com b.com c.com"},
	})
}

func TestTitlesThatHoldHosts(t *testing.T) {
	const titles = "Source,https://example.org/list\nMethod,https://example.org/how\nLicence,https://example.net/\n"
	checkLists(t, []listCase{
		{name: "three", list: titles + "rank,domain,category\n1,a.com,x\n", want: "a.com/x#1", bad: "1 2 3"},
		{name: "as wide as the table", list: titles + "name,domain\nA,a.com\n", want: "a.com", bad: "1 2 3"},
		{name: "beside the host column", list: titles + "domain,rank\na.com,1\n", want: "a.com#1", bad: "1 2 3"},
		{name: "labels", list: "Source:,x.org\nBy:,y.org\nFor:,z.org\nname,domain\nA,a.com\n", want: "a.com", bad: "1 2 3"},
		{name: "one column", list: "Similarweb.com\nDomain\na.com\n", want: "a.com", bad: "1"},
		{name: "one column, two titles", list: "Top 100\nSimilarweb.com\nDomain\na.com\n", want: "a.com", bad: "2"},

		{name: "joined, one column", list: "a.com\nb.com\ndomain\nc.com\n", want: "a.com b.com c.com", bad: "3"},
		{name: "joined, both headed", list: "domain\na.com\ndomain\nb.com\n", want: "a.com b.com"},
		{name: "joined, ranked", list: "1,a.com\nrank,domain\n2,b.com\n", want: "a.com#1 b.com#2", bad: "2"},
		{name: "joined, named", list: "A,https://a.com\nB,https://b.com\nname,url\nC,https://c.com\n", want: "a.com b.com c.com", bad: "3"},
		{name: "joined, unlike", list: "A,a.com\nB,b.com\nC,c.com\nrank,domain,category\n1,d.com,x\n", want: "a.com b.com c.com d.com", bad: "4"},
	})
}

func TestStrataAndRanks(t *testing.T) {
	checkLists(t, []listCase{
		{name: "stratum before category", list: "category,stratum,host\nc,s,a.com\n", want: "a.com/s"},
		{name: "reserved", list: "host,stratum\na.com,all\nb.com,all\n", want: "a.com/all (listed) b.com/all (listed)", bad: "2+"},
		{name: "cleaned", list: "host,stratum\na.com, e\u0301\x00 x \n", want: "a.com/é x"},
		{name: "long", list: "host,stratum\na.com," + strings.Repeat("x", maxStratum+1), want: "a.com", bad: "2+"},
		{name: "spelt ranks", list: "host,rank\na.com,\"1,000\"\na.com,2.0\na.com,1E+06\na.com,#4\na.com,5\u00a0000\na.com,６\na.com,\n",
			want: "a.com#1000 a.com#2 a.com#1000000 a.com#4 a.com#5000 a.com#6 a.com"},
		{name: "points with semicolons", list: "host;rank\na.com;1.000\n", want: "a.com#1000"},
		{name: "bad ranks", list: "host,rank\na.com,n/a\na.com,1.5\na.com,-1\na.com,1.000\na.com,99999999999999999999\n",
			want: "a.com a.com a.com a.com a.com", bad: "2+ 3+ 4+ 5+ 6+"},
		{name: "unnamed numbers", list: "a.com,500\nb.com,20\n", want: "a.com b.com"},
	})
}
