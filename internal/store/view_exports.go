package store

import "github.com/robotscensus/robotscensus/engine"

// A viewExport reads the rows that the analyzed crawl $1 has in a view, in an order
// that is total and owes nothing to the database's locale. Where it does a view's
// work by other means, a test holds the two equal.
type viewExport struct {
	// query gives the rows. With set or expand, it gives each origin's crawl, origin, host,
	// audit_id and a deduplication key. Origins of one key agree in all the other columns of their rows.
	query string
	// set is a query for those columns of first.origin, whose audit is first.audit_id.
	set string
	// published takes the place of query in a report, and keeps to the labels of a Part.
	published string
	// unnested names the columns that set gives as arrays.
	unnested []string
	// complete fills in what set leaves out of a row.
	complete func(values [][]byte)
	// expand makes those columns from the key alone.
	expand func(dedupKey []byte, agents []engine.Agent, row func(values ...[]byte)) error
}

// selected marks where a query of an export can be cut to some origins.
const selected = "/* selected */"

const (
	publishedLabels = "$2::text[]"
	labelOrder      = `origin, label COLLATE "C", value COLLATE "C"`
	statementOrder  = `origin, source_url COLLATE "C", line, signal COLLATE "C", agent COLLATE "C", pattern COLLATE "C", use COLLATE "C", verdict COLLATE "C", cause COLLATE "C", text COLLATE "C"`
	labelRowOrder   = `origin, label_set COLLATE "C", row_number, label COLLATE "C"`
)

func ordered(view, order string) viewExport {
	return viewExport{query: "SELECT * FROM " + view + " WHERE crawl = $1" + selected + " ORDER BY " + order}
}

// alike reads the facts, which are stored in the order of their origins and spare the lookup of each audit.
func alike(join, dedupKey string) string {
	return "SELECT crawl, origin, host, audit_id, " + dedupKey + " FROM stored_facts f" + join + " WHERE crawl = $1" + selected + " ORDER BY origin"
}

const withProfiles = " JOIN stored_profiles USING (crawl, profile)"

// sameAudit is for a view whose rows follow from the body alone.
var sameAudit = alike("", "audit_id")

var exports = map[string]viewExport{
	"fetches":       ordered("fetches", "origin"),
	"origins":       ordered("origins", "origin"),
	"facts":         ordered("facts", "origin"),
	"profiles":      {query: "SELECT * FROM profiles WHERE crawl = $1 AND profile IN (SELECT profile FROM facts WHERE crawl = $1" + selected + ") ORDER BY profile"},
	"files":         ordered("files", "origin"),
	"retries":       ordered("retries", `origin, failed_at, cause COLLATE "C", error COLLATE "C"`),
	"measures":      {query: "SELECT * FROM measures WHERE crawl = $1 ORDER BY stratum, measure"},
	"samples":       {query: "SELECT * FROM samples WHERE crawl = $1 ORDER BY place"},
	"draws":         ordered("draws", "origin"),
	"undrawn":       ordered("undrawn", "origin"),
	"documents":     ordered("documents", "origin, kind, url"),
	"pages":         ordered("pages", `origin, url COLLATE "C"`),
	"statements":    ordered("statements", statementOrder),
	"listings":      ordered("listings", "origin"),
	"page_findings": ordered("page_findings", `origin, code COLLATE "C"`),
	"agents":        {query: "SELECT * FROM agents_of($1) ORDER BY token"},
	"labels": {query: ordered("labels", labelOrder).query, published: `
		SELECT * FROM (
			SELECT * FROM labels WHERE label = ANY (` + publishedLabels + `) UNION ALL
			SELECT crawl, origin, label, value, host, weight FROM stored_list_labels WHERE label <> ALL (` + publishedLabels + `)
		) published WHERE crawl = $1` + selected + " ORDER BY " + labelOrder},
	// A set is named after a file of the user's, so it is published by number.
	"label_rows": {query: ordered("label_rows", labelRowOrder).query, published: `
		SELECT * FROM (
			SELECT crawl, origin, host, CASE WHEN label_set IS NOT NULL THEN dense_rank() OVER (ORDER BY label_set)::text END AS label_set, row_number, label, value, weight, number
			FROM label_rows WHERE crawl = $1 AND label = ANY (` + publishedLabels + `)
		) published WHERE true` + selected + " ORDER BY " + labelRowOrder},
	// OFFSET 0 keeps the bodies out of the sort.
	"bodies": {query: `
		SELECT b.* FROM (
			SELECT DISTINCT sha256 FROM (SELECT crawl, origin, sha256 FROM stored_fetches UNION ALL SELECT crawl, origin, sha256 FROM stored_documents) kept
			WHERE crawl = $1` + selected + ` ORDER BY 1) served,
		LATERAL (SELECT * FROM bodies WHERE sha256 = served.sha256 OFFSET 0) b ORDER BY served.sha256`},

	"rules": {query: sameAudit, unnested: []string{"line", "pattern", "pattern_bytes", "witness"}, complete: addPatternBytes, set: `
		SELECT r.lines, kind, patterns, patterns_bytes, coalesce(cut_agents, agents), probe, effect, reason, witnesses, witness_agent, r.group_number, cut_agents IS NOT NULL
		FROM stored_rules r LEFT JOIN stored_groups g ON g.audit_id = first.audit_id AND g.group_number = r.group_number
		WHERE r.audit_id = first.audit_id ORDER BY r.lines[1]`},
	"records": {query: sameAudit, set: `
		SELECT line, key, value, r.group_number, coalesce(cut_agents, agents), cut_agents IS NOT NULL
		FROM stored_records r LEFT JOIN stored_groups g ON g.audit_id = first.audit_id AND g.group_number = r.group_number
		WHERE r.audit_id = first.audit_id ORDER BY line`},
	"library_disagreements": {query: sameAudit, set: `
		SELECT dialect, direction, cause, line, agent, path, bare_query, odd_path FROM stored_library_disagreements
		WHERE audit_id = first.audit_id ORDER BY dialect COLLATE "C", direction COLLATE "C"`},
	"findings": {
		query:    alike(" LEFT JOIN (SELECT DISTINCT origin, origin AS own FROM stored_fetch_findings WHERE crawl = $1) served USING (origin)", "concat(audit_id, ' ', own)"),
		unnested: []string{"line", "message"},
		set: `
			SELECT * FROM (
				SELECT lines, code, class, messages FROM stored_findings WHERE audit_id = first.audit_id UNION ALL
				SELECT ARRAY[line], code, class, ARRAY[message] FROM stored_fetch_findings WHERE crawl = $1 AND origin = first.origin
			) found ORDER BY code COLLATE "C", class COLLATE "C", lines[1] NULLS FIRST, messages[1] COLLATE "C"`},
	"usage": {
		query: alike(withProfiles, "verdicts::text"),
		set:   `SELECT use, verdict, signals FROM usage WHERE crawl = $1 AND origin = first.origin ORDER BY use COLLATE "C"`},
	"access":  {query: alike(" JOIN stored_audits a ON a.id = audit_id", accessDedupKey), expand: expandAccess},
	"stances": {query: alike(withProfiles, "stances::text"), expand: expandStances},
}
