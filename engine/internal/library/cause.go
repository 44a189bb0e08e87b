package library

// A Cause is why a library departs from RFC 9309 on some file.
type Cause string

// The causes.
const (
	NoWildcards   Cause = "no_wildcards"
	FirstMatch    Cause = "first_match"
	WidestMatch   Cause = "widest_match"
	BlankLine     Cause = "blank_line"
	CrawlDelay    Cause = "crawl_delay"
	OtherRecord   Cause = "other_record"
	RepeatedGroup Cause = "repeated_group"
	AgentName     Cause = "agent_name"
	BareQuery     Cause = "bare_query"
	Parameter     Cause = "parameter"
	Spelling      Cause = "spelling"
	IndexPage     Cause = "index_page"
	LenientKey    Cause = "lenient_key"
	ByteOrderMark Cause = "byte_order_mark"
	Encoding      Cause = "encoding"
	NoSizeLimit   Cause = "no_size_limit"
	BadValue      Cause = "bad_value"
)

// Explanations complete the sentence "The library departs because ...".
var Explanations = map[Cause]string{
	NoWildcards:   "it takes * and $ for ordinary characters",
	FirstMatch:    "the first matching rule wins",
	WidestMatch:   "the rule that covers most of the path wins",
	BlankLine:     "a blank line ends the group",
	CrawlDelay:    "Crawl-delay or Request-rate splits the group",
	OtherRecord:   "a line such as Sitemap splits the group",
	RepeatedGroup: "it reads only a crawler's first group",
	AgentName:     "it matches crawlers' names in another way",
	BareQuery:     "it drops a ? that nothing follows",
	Parameter:     "it escapes = or & in a rule with no ?, and so misses queries",
	Spelling:      "it spells the rule or the path in another way",
	IndexPage:     "allowing index.html allows its folder too",
	LenientKey:    "it reads a line whose key is misspelt or has no colon",
	ByteOrderMark: "a byte order mark spoils the first line",
	Encoding:      "the file is not UTF-8",
	NoSizeLimit:   "it reads past 500 KiB",
	BadValue:      "it takes a value for a host or a number that it cannot read",
}
