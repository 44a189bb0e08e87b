package store

// A viewExport reads the rows that the crawl $1 has in a view, in an order that
// is total and owes nothing to the database's locale.
type viewExport struct {
	// query gives the rows. With a set, it gives each origin's crawl, origin, host, audit_id and likeness.
	query string
	// set gives the other columns of the rows of first.origin, whose audit is
	// first.audit_id. They are also those of every origin with its likeness.
	set string
}

// selected marks where a query of an export can be cut to some origins.
const selected = "/* selected */"

func ordered(view, order string) viewExport {
	return viewExport{query: "SELECT * FROM " + view + " WHERE crawl = $1" + selected + " ORDER BY " + order}
}

func alike(from, audit, likeness, set string) viewExport {
	return viewExport{"SELECT crawl, origin, host, " + audit + ", " + likeness + " FROM " + from + " WHERE crawl = $1" + selected + " ORDER BY origin", set}
}

// ofAudit is for a view whose rows follow from the body alone. Going straight
// to an audit's tables saves the view's three lookups for each.
func ofAudit(set string) viewExport { return alike("stored_files", "audit_id", "audit_id", set) }

const (
	groupAgents = "coalesce(g.cut_agents, g.agents)"
	agentsCut   = "g.cut_agents IS NOT NULL"
	withGroups  = " r LEFT JOIN stored_groups g ON g.audit_id = first.audit_id AND g.group_number = r.group_number WHERE r.audit_id = first.audit_id ORDER BY line"
)

var exports = map[string]viewExport{
	"fetches":  ordered("fetches", "origin"),
	"origins":  ordered("origins", "origin"),
	"files":    ordered("files", "origin"),
	"retries":  ordered("retries", `origin, failed_at, cause COLLATE "C", error COLLATE "C"`),
	"labels":   ordered("labels", `origin, label COLLATE "C", value COLLATE "C"`),
	"measures": {query: "SELECT * FROM measures WHERE crawl = $1 ORDER BY stratum, measure"},
	"agents":   {query: "SELECT * FROM agents WHERE $1::text IS NOT NULL ORDER BY token"},
	// OFFSET 0 keeps the bodies out of the sort.
	"bodies": {query: `
		SELECT b.* FROM (SELECT DISTINCT sha256 FROM stored_fetches WHERE crawl = $1` + selected + ` ORDER BY 1) served,
		LATERAL (SELECT * FROM bodies WHERE sha256 = served.sha256 OFFSET 0) b ORDER BY served.sha256`},

	"rules": ofAudit("SELECT line, kind, pattern, coalesce(pattern_bytes, convert_to(pattern, 'UTF8')), " + groupAgents +
		", probe, effect, reason, witness, witness_agent, r.group_number, " + agentsCut + " FROM stored_rules" + withGroups),
	"records": ofAudit("SELECT line, key, value, r.group_number, " + groupAgents + ", " + agentsCut + " FROM stored_records" + withGroups),
	"library_disagreements": ofAudit(`
		SELECT dialect, direction, cause, line, agent, path, bare_query, odd_path FROM stored_library_disagreements
		WHERE audit_id = first.audit_id ORDER BY dialect COLLATE "C", direction COLLATE "C"`),
	"findings": alike(`(SELECT crawl, origin, host, a.id AS audit_id, served.origin AS own FROM stored_fetches f
		LEFT JOIN stored_audits a ON a.sha256 = f.sha256 AND f.outcome = 'file' AND a.version = (SELECT analyzer_version FROM stored_crawls WHERE name = $1)
		LEFT JOIN (SELECT DISTINCT origin FROM stored_fetch_findings WHERE crawl = $1) served USING (origin)) o`,
		"audit_id", "concat(audit_id, ' ', own)", `
		SELECT * FROM (
			SELECT line, code, class, message FROM stored_findings WHERE audit_id = first.audit_id UNION ALL
			SELECT line, code, class, message FROM stored_fetch_findings WHERE crawl = $1 AND origin = first.origin
		) found ORDER BY line NULLS FIRST, code COLLATE "C", message COLLATE "C"`),
	"access": alike("stored_files f", "audit_id",
		"ARRAY(SELECT concat_ws(' ', token, class, home_allowed) FROM stored_tokens WHERE audit_id = f.audit_id) || concat(wildcard_class, wildcard_home_allowed)",
		"SELECT agent, class, via, home_allowed FROM access WHERE crawl = $1 AND origin = first.origin ORDER BY agent"),
	"stances": alike("origins", "NULL::bigint", "stances",
		"SELECT agent, stance, via FROM stances WHERE crawl = $1 AND origin = first.origin ORDER BY agent"),
}
