package store

import (
	"context"
	"strings"

	"github.com/robotscensus/robotscensus/engine"

	"github.com/jackc/pgx/v5"
)

// Example is the line of one file that shows a measure.
type Example struct {
	Origin string
	Line   int    // 0 for the whole file
	Detail string // a finding's message, a dialect's verdict, a library's cause, or an answer's failure, status or content type
	Path   string // a witness, or the path on which dialects differ
	Agent  string // for whom
	Text   string // the line as written; empty if it is not among those that are read
}

// ruleConditions tell the rules that stand behind a measure.
var ruleConditions = map[string]string{
	"non_ascii_rules":    `encode(pattern_bytes, 'hex') ~ '^(..)*[89a-f]'`,
	"doubled_files":      `pattern ~ '%([a-f][0-9A-Fa-f]|[0-9A-F][a-f])'`,
	"escape_rules":       `pattern ~ '%[0-9A-Fa-f]{2}'`,
	"capital_rules":      `regexp_replace(pattern, '%[0-9A-Fa-f]{2}|\\x..', '', 'g') COLLATE "C" ~ '[A-Z]'`,
	"allow_probe_missed": `kind = 'allow' AND probe = 'unchanged' AND effect = 'effective'`,
}

// exampleQuery selects line, detail, path and agent for the origin picked.origin
// of the crawl $1, where $3 is the key after its first colon.
func exampleQuery(key string) string {
	const of = " WHERE crawl = $1 AND origin = picked.origin AND $3::text IS NOT NULL AND "
	const rule = "SELECT line, '', witness, witness_agent FROM rules" + of
	switch family, _, _ := strings.Cut(key, ":"); family {
	case "finding":
		return "SELECT line, message, '', '' FROM findings" + of + "code = $3 AND class <> 'information'"
	case "disagree_files":
		return "SELECT line, CASE WHEN allowed THEN 'allows' ELSE 'disallows' END, path, agent FROM disagreements" + of + "dialect = $3"
	case "library":
		return "SELECT line, cause, path, agent FROM library_disagreements" + of + "dialect || ':' || direction = $3"
	case "pages":
		return "SELECT line, '', url, agent FROM page_findings" + of + "code = $3"
	case "dead_reason":
		return rule + "kind || ':' || reason = $3"
	case "named":
		return "SELECT l, '', '', '' FROM stored_files JOIN stored_groups USING (audit_id), unnest(lines, tokens) AS a (l, token)" + of + "token = $3"
	case "outcome":
		return "SELECT 0, coalesce(failure, nullif(status, 200)::text, content_type, ''), '', '' FROM fetches" + of + "outcome = $3"
	}
	return rule + ruleConditions[key]
}

// Examples finds the first line of each origin that shows the key. A key is
// one of the measures that exampleQuery knows, named:<token>, pages:<code> or outcome:<outcome>.
func (s *Snapshot) Examples(ctx context.Context, crawl Crawl, key string, origins []string) (examples []Example, err error) {
	_, detail, _ := strings.Cut(key, ":")
	query := `
		SELECT origin, coalesce(line, 0), detail, coalesce(path, ''), coalesce(agent, ''),
		       (SELECT body FROM stored_fetches JOIN stored_bodies USING (sha256) WHERE crawl = $1 AND origin = picked.origin AND line > 0)
		FROM unnest($2::text[]) WITH ORDINALITY AS picked (origin, place),
		LATERAL (` + exampleQuery(key) + ` ORDER BY 1, 2 LIMIT 1) AS e (line, detail, path, agent) ORDER BY place`
	err = s.read(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, query, crawl.Name, origins, detail)
		examples, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (e Example, _ error) {
			var body []byte
			err := row.Scan(&e.Origin, &e.Line, &e.Detail, &e.Path, &e.Agent, &body)
			e.Text = lineOf(body, e.Line)
			return e, err
		})
		return err
	})
	return examples, err
}

func lineOf(body []byte, number int) string {
	lines := engine.Parse(body, engine.RFC9309).Lines()
	if number < 1 || number > len(lines) {
		return ""
	}
	return strings.Clone(strings.Trim(lines[number-1], " \t"))
}
