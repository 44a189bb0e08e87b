package store

import (
	"cmp"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/robotscensus/robotscensus/engine"
)

// auditTables are the tables that hold an audit's rows. Each starts with the column audit_id.
var auditTables = []struct {
	name, columns string
	add           func(rows *copyRows, auditID int64, a *engine.Analysis)
}{
	{"stored_rules", "group_number, kind, probe, effect, reason, witness_agent, lines, patterns, witnesses, patterns_bytes", addRules},
	{"stored_groups", "group_number, agents, lines, written, tokens, cut_agents", addGroups},
	{"stored_records", "line, group_number, key, value", addRecords},
	{"stored_tokens", "token, class, home_allowed", addTokens},
	{"stored_disagreements", "dialect, line, agent, path, allowed", addDisagreements},
	{"stored_library_disagreements", "dialect, direction, cause, line, bare_query, odd_path, agent, path", addLibraryDisagreements},
	{"stored_findings", "code, class, lines, messages", addFindings},
}

// addRules writes a row for each run of rules that are alike.
func addRules(rows *copyRows, auditID int64, a *engine.Analysis) {
	for run := range runs(a.Rules, alikeRules) {
		r := &run[0]
		rows.row().bigint(auditID).integer(r.Group + 1).bytea(string(r.Kind)).bytea(string(r.Probe)).bytea(string(r.Effect)).
			textOrNull(string(r.Reason)).textOrNull(cutToken(r.WitnessAgent))
		rows.array(pgtype.Int4OID, len(run), func(i int) { rows.integer(run[i].Line) })
		var escaped, witnessed bool
		rows.array(pgtype.TextOID, len(run), func(i int) {
			pattern := asText(run[i].Pattern)
			escaped, witnessed = escaped || len(pattern) != len(run[i].Pattern), witnessed || run[i].Witness != ""
			rows.bytea(pattern)
		})
		if witnessed {
			rows.array(pgtype.TextOID, len(run), func(i int) { rows.textOrNull(run[i].Witness) })
		} else {
			rows.null()
		}
		if escaped {
			rows.array(pgtype.ByteaOID, len(run), func(i int) { rows.bytea(run[i].Pattern) })
		} else {
			rows.null()
		}
	}
}

func alikeRules(a, b *engine.RuleProof) bool {
	return a.Group == b.Group && a.Kind == b.Kind && a.Probe == b.Probe && a.Effect == b.Effect && a.Reason == b.Reason && a.WitnessAgent == b.WitnessAgent
}

// runs cuts a slice wherever an element is not like the one before it.
func runs[T any](elements []T, alike func(a, b *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(elements); end++ {
			if end < len(elements) && alike(&elements[start], &elements[end]) {
				continue
			}
			if !yield(elements[start:end]) {
				return
			}
			start = end
		}
	}
}

func addGroups(rows *copyRows, auditID int64, a *engine.Analysis) {
	var lines []int
	var written, tokens, agents []string
	allowance := agentsAllowance(a)
	for i, group := range a.Groups {
		lines, written, tokens, agents = lines[:0], written[:0], tokens[:0], agents[:0]
		for _, agent := range group.Agents {
			lines, written, tokens = append(lines, agent.Line), append(written, agent.Value), append(tokens, agent.Token)
			if agent.Token != "" {
				agents = append(agents, agent.Token)
			}
		}
		slices.Sort(agents)
		agents = slices.Compact(agents)
		rows.row().bigint(auditID).integer(i + 1).texts(agents).integers(lines).texts(written).texts(tokens)
		if kept, cut := cutAgents(agents, allowance); cut {
			rows.texts(kept)
		} else {
			rows.null()
		}
	}
}

func addRecords(rows *copyRows, auditID int64, a *engine.Analysis) {
	for _, r := range a.Records {
		rows.row().bigint(auditID).integer(r.Line).integerOrNull(r.Group + 1).text(r.Key).text(r.Value)
	}
}

func addTokens(rows *copyRows, auditID int64, a *engine.Analysis) {
	for _, access := range a.Access {
		if !isWildcard(access) { // which is in the audit's own row
			rows.row().bigint(auditID).text(access.Token).text(string(access.Class)).boolean(access.HomeAllowed)
		}
	}
}

func addDisagreements(rows *copyRows, auditID int64, a *engine.Analysis) {
	for _, d := range a.Disagreements {
		rows.row().bigint(auditID).text(d.Dialect.String()).integer(d.Line).text(d.Agent).text(d.Path).boolean(d.Allowed)
	}
}

func addLibraryDisagreements(rows *copyRows, auditID int64, a *engine.Analysis) {
	for _, d := range a.LibraryDisagreements {
		rows.row().bigint(auditID).bytea(d.Dialect.String()).bytea(string(d.Direction)).bytea(string(d.Cause)).
			integer(d.Line).boolean(d.BareQuery).boolean(d.OddPath).textOrNull(d.Agent).textOrNull(d.Path)
	}
}

// addFindings writes a row for each code and class.
func addFindings(rows *copyRows, auditID int64, a *engine.Analysis) {
	findings := slices.Clone(cutFindings(a.Findings, maxBodyFindings))
	slices.SortFunc(findings, func(a, b engine.Finding) int {
		if a.Code != b.Code {
			return cmp.Compare(a.Code, b.Code)
		}
		return cmp.Or(cmp.Compare(a.Class, b.Class), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	for run := range runs(findings, func(a, b *engine.Finding) bool { return a.Code == b.Code && a.Class == b.Class }) {
		rows.row().bigint(auditID).text(run[0].Code).text(string(run[0].Class))
		rows.array(pgtype.Int4OID, len(run), func(i int) { rows.integerOrNull(run[i].Line) })
		rows.array(pgtype.TextOID, len(run), func(i int) { rows.text(run[i].Message) })
	}
}
