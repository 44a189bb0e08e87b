package store

import "strings"

// A viewExport reads one crawl's rows of a view, a page of keys at a time, in
// an order that is total and owes nothing to the database's locale.
type viewExport struct {
	keys     string
	pageKeys int
	query    string
	// likeness is an expression over the view origins, for a view that begins with crawl, origin
	// and host. The rows of origins that agree in it differ only there, and are few enough to hold.
	likeness string
}

// selected marks where a query of an export can be cut to some origins.
const selected = "/* selected */"

func (e viewExport) cutTo(origins string) viewExport {
	if origins != "" {
		condition := " AND origin IN (SELECT origin FROM (" + origins + ") selected) "
		e.keys, e.query = strings.Replace(e.keys, selected, condition, 1), strings.Replace(e.query, selected, condition, 1)
	}
	return e
}

const (
	crawlOrigins = "SELECT origin FROM stored_fetches WHERE crawl = $1" + selected + " ORDER BY 1"
	crawlBodies  = "SELECT DISTINCT sha256 FROM stored_fetches WHERE crawl = $1 AND sha256 IS NOT NULL" + selected + " ORDER BY 1"
	onePage      = "SELECT $1::text"
)

// eachKey looks up the rows of each key of the page $2 in turn. OFFSET 0 keeps
// the lookups apart, so the plan is the same few index scans for a database of
// any size, and no sort is larger than one key's rows.
func eachKey(lookup string) string {
	return "SELECT found.* FROM unnest($2::text[]) WITH ORDINALITY AS page (key, place), LATERAL (" + lookup + " OFFSET 0) found ORDER BY place"
}

func eachOrigin(view, order string, pageKeys int, likeness string) viewExport {
	return viewExport{crawlOrigins, pageKeys, eachKey("SELECT * FROM " + view + " WHERE crawl = $1 AND origin = page.key ORDER BY " + order), likeness}
}

// A file's rules can each repeat most of its bytes, as the tokens of their group.
const sameSmallFile = "CASE WHEN (measures -> 'rules')::bigint * bytes <= 150000 THEN sha256 ELSE origin END"

var exports = map[string]viewExport{
	"fetches": {keys: crawlOrigins, pageKeys: 2000,
		query: "SELECT * FROM fetches WHERE crawl = $1 AND origin BETWEEN ($2::text[])[1] AND ($2)[cardinality($2)] AND origin = ANY ($2) ORDER BY origin"},
	"retries": {keys: "SELECT DISTINCT origin FROM stored_retries WHERE crawl = $1" + selected + " ORDER BY 1", pageKeys: 1000,
		query: eachKey(`SELECT * FROM retries WHERE crawl = $1 AND origin = page.key ORDER BY failed_at, cause COLLATE "C", error COLLATE "C"`)},
	"origins":               eachOrigin("origins", "origin", 1000, ""),
	"files":                 eachOrigin("files", "origin", 1000, ""),
	"rules":                 eachOrigin("rules", "line", 1000, sameSmallFile),
	"records":               eachOrigin("records", "line", 1000, ""),
	"findings":              eachOrigin("findings", `line NULLS FIRST, code COLLATE "C", message COLLATE "C"`, 500, ""),
	"library_disagreements": eachOrigin("library_disagreements", `dialect COLLATE "C", direction COLLATE "C"`, 1000, ""),
	"stances":               eachOrigin("stances", "agent", 2000, "stances"),
	"access": eachOrigin("access", "agent", 2000,
		"ARRAY(SELECT concat_ws(' ', token, class, home_allowed) FROM tokens t WHERE t.crawl = o.crawl AND t.origin = o.origin ORDER BY 1) || outcome"),
	"bodies":   {keys: crawlBodies, pageKeys: 250, query: eachKey("SELECT * FROM bodies WHERE $1::text IS NOT NULL AND sha256 = page.key")},
	"measures": {keys: onePage, pageKeys: 1, query: "SELECT * FROM measures WHERE crawl = $1 AND crawl = ANY ($2) ORDER BY stratum, measure"},
	"agents":   {keys: onePage, pageKeys: 1, query: "SELECT * FROM agents WHERE $1::text = ANY ($2) ORDER BY token"},
	"labels": {keys: onePage, pageKeys: 1,
		query: "SELECT * FROM labels WHERE crawl = $1 AND crawl = ANY ($2)" + selected + ` ORDER BY origin, label COLLATE "C", value COLLATE "C"`},
}
