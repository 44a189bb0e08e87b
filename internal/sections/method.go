package sections

import (
	"cmp"
	"strings"
	"time"

	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/internal/store"
	"github.com/robotscensus/robotscensus/reports"
)

// MethodTitle is the heading of a report's section on its method.
const MethodTitle = "Method and limits"

var cutFiles = registerSet(measureSet{name: "cut-files", ids: withPrefix("cut_files:")})

func init() {
	register(section{
		place: 150, title: titled(MethodTitle), write: (*writer).method,
		figures:   func(s scope) []query.Figure { return append(s.troubleFigures(), s.measures(cutFiles)) },
		summaries: []summary{{place: 60, title: titled("Limits"), write: (*writer).limitsInShort}},
	})
}

func (w *writer) limitsInShort() {
	pages := say("**No sitemap was read**, so rules are judged over all possible paths, whether or not a site has a page there.")
	if w.readSitemaps() {
		pages = say("**Only the pages that sitemaps list are known.** Elsewhere, rules are judged over all possible paths.")
	}
	w.Add(reports.List{
		say("**No crawler was observed.** A verdict is what a file asks of a crawler that follows RFC 9309, and a site can also block by other means."),
		say("**Each origin has one answer here.** It may answer otherwise on another day, from another place or to another user agent."),
		say("**An origin that refused or failed to answer is unknown.** It is never counted as blocking, or as allowing."),
		pages,
	})
}

func (w *writer) method() {
	w.Add(w.provenance())
	w.limits()
	w.trouble()
	w.Add(reports.Subheading("How to read the figures"), reports.List{
		w.population(),
		w.uncertaintyNote(),
		say("**Shares of rules have no interval**, because one file can hold thousands. Beside each stand the files that have any such rule, the median number in those files, and how many are in the ten files that have most."),
		say("**Bounds are not intervals.** They are the two extremes for all origins covered, and assume nothing about those whose stance is unknown. RFC 9309 tells a crawler what to do when a site refuses or fails to answer, but this report never takes that for the site's choice."),
		say("**A file is one origin's answer.** Two origins that serve the same bytes are two files, and an empty answer is a file. Where files are counted once for a final URL, the first by origin stands for all; for a template, the first by hash and origin."),
		w.examplesNote(),
		say("**Each table's SQL** is what made it, and runs as it stands in `report sql` on the database that holds this crawl.{}",
			inFiles(say(" `manifest.json` gives the hash of each file of the report, and the rows of each Parquet file."))),
	}, reports.Subheading("What this does not measure"), reports.List{
		say("**What crawlers do.** A verdict is what the file asks of a crawler that follows RFC 9309. No crawler was observed, and a site can also block by other means."),
		w.pagesLimit(),
		say("**Other times and other visitors.** Each origin has one answer here. A site may answer differently on another day, from another place or to another user agent."),
		say("**Crawlers outside the table.** The known crawlers, their purposes and their fallbacks are those of the `agents` table when the report was made, so some may be younger than the files. It held {}, retired ones included.", count(int64(len(w.Known)), "tokens")),
	})
}

// limits tells of files that were too large for all their rows to be stored.
func (w *writer) limits() {
	if w.has(w.measures(cutFiles)) {
		w.Add(say("Some files met a limit on what one file may cost. Rows that were cut short change no figure of this report; a search that was cut short can only lower the counts of the libraries. `files.measures` tells which files."))
		w.showMeasures(cutFiles)
	}
}

func (w *writer) uncertaintyNote() reports.Text {
	if w.Weighted() {
		meaning := say("As this list is no random sample, it is no margin of error, and shows only how much the share can bear.")
		if w.Crawl.Sample != nil {
			meaning = say("It covers the chance of the draw, and is corrected for the part of each stratum that was drawn.")
		}
		return sentences(say("**In the tables, a weighted share has no interval.** In its place stands the part of its own weight that comes from the ten heaviest of all origins. "+
			"Where that part is large, or the count is small, the share is a fact about a few sites. A rule weighs what its origin does."),
			say("Elsewhere{} its 95% interval is Wilson's, for the number of origins of equal weight that would tell as much.", inFiles(say(", as in `estimates.csv`,"))), meaning)
	}
	if w.Crawl.Sample != nil {
		return say("**The range under or beside a share is its 95% interval**: Wilson's score interval, extended to the strata of the draw and corrected for a finite list. The share of a stratum that was drawn whole is exact. A group's estimate rests on the strata in which some of its origins were drawn.")
	}
	return say("**The range under or beside a share is its 95% interval**, by Wilson's method, as if the origins had been drawn independently from a larger set of the same kind. It does not cover bias in the list or in who answered, and it is too narrow where many files come from one template.")
}

func (w *writer) examplesNote() reports.Text {
	if w.NoExamples {
		return say("**There are no examples.** This report was made with `--no-examples`, so it names no site and quotes none.")
	}
	return say("**Examples are illustrations, not a sample.** They are taken from the best-ranked files, or else from short host names, and those of one claim differ from each other. A host without a scheme is `https`.")
}

func (w *writer) provenance() reports.Table {
	c := w.Crawl
	table := reports.Table{Columns: []string{"About the crawl", "Value"}}
	add := func(name string, value reports.Text) { table.Rows = append(table.Rows, cells(name, value)) }
	moment := func(t time.Time) reports.Text { return say("{} UTC", t.UTC().Format(time.DateTime)) }
	add("Name", say("`{}`", c.Name))
	add("Source", say("{}", c.Source))
	add("List", w.list())
	if c.Finished() || c.Source != store.SourceImport { // until then, an import has a hash of its paths
		add("SHA-256 of the origins as listed", say("`{}`", c.ListSHA256))
	}
	if c.Sample != nil && !w.Withholds(c.Sample.Seed) {
		add("Seed of the sample", say("`{}`", c.Sample.Seed))
	}
	add("Began", moment(c.StartedAt))
	if c.Finished() {
		add("Ended", moment(*c.FinishedAt))
	} else {
		add("Ended", say("Not yet"))
	}
	if o := query.MethodOf(c); c.Source == store.SourceImport {
		add("User agent", say("That of the archive's maker"))
	} else if o.UserAgent == "" {
		add("User agent, timeout and fallbacks", say("Not recorded: see the report that this crawl was restored from"))
	} else {
		if w.Withholds(o.UserAgent) {
			add("User agent", say("One that names a site"))
		} else {
			add("User agent", say("`{}`", o.UserAgent))
		}
		add("Request", say("`GET /robots.txt`, redirects followed, certificates checked for their name and issuer, {} for each origin", o.Timeout))
		add("Fallbacks", say("{}", cmp.Or(strings.Join(o.Fallback, ", "), "None: only the origin as listed was asked")))
	}
	add("Other documents", w.alsoAsked())
	add("Reading", say("RFC 9309; the first 512,000 bytes of a file"))
	add("Versions", say("Crawled by robotscensus {}, analyzer version {}, reported by robotscensus {}", c.ToolVersion, c.AnalyzerVersion, w.version))
	return table
}
