package store

import (
	"slices"

	"github.com/robotscensus/robotscensus/engine"
)

// auditTables are the tables that hold an audit's rows. Each starts with the column audit_id.
var auditTables = []struct {
	name, columns string
	add           func(rows *copyRows, auditID int64, a *engine.Analysis)
}{
	{"stored_rules", "line, group_number, kind, probe, effect, reason, witness, witness_agent, pattern, pattern_bytes", addRules},
	{"stored_groups", "group_number, agents, lines, written, tokens, cut_agents", addGroups},
	{"stored_records", "line, group_number, key, value", addRecords},
	{"stored_tokens", "token, class, home_allowed", addTokens},
	{"stored_disagreements", "dialect, line, agent, path, allowed", addDisagreements},
	{"stored_library_disagreements", "dialect, direction, cause, line, bare_query, odd_path, agent, path", addLibraryDisagreements},
	{"stored_findings", findingColumns, addFindings},
}

func addRules(rows *copyRows, auditID int64, a *engine.Analysis) {
	for i := range a.Rules {
		r := &a.Rules[i]
		pattern := asText(r.Pattern)
		rows.row().bigint(auditID).integer(r.Line).integer(r.Group + 1).
			bytea(string(r.Kind)).bytea(string(r.Probe)).bytea(string(r.Effect)).
			textOrNull(string(r.Reason)).textOrNull(r.Witness).textOrNull(cutToken(r.WitnessAgent)).bytea(pattern)
		if len(pattern) == len(r.Pattern) {
			rows.null()
		} else {
			rows.bytea(r.Pattern)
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

func addFindings(rows *copyRows, auditID int64, a *engine.Analysis) {
	for _, f := range cutFindings(a.Findings, maxBodyFindings) {
		rows.row().bigint(auditID).finding(f)
	}
}

const findingColumns = "line, code, class, message"

func (c *copyRows) finding(f engine.Finding) {
	c.integerOrNull(f.Line).text(f.Code).text(string(f.Class)).text(f.Message)
}
