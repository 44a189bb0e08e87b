package figures

import "github.com/robotscensus/robotscensus/engine"

// ValuesShown is how many values of a label a table has at most.
const ValuesShown = 25

// Topic is the headlines that one table gives for each group of origins.
type Topic struct {
	name      string
	headlines []string
}

// The topics.
var (
	SideBySide  = Topic{"side-by-side", []string{BlocksAgent, BlocksTraining, HasDeadRule, HasDefect}}
	OfDeadLines = Topic{"dead-lines", []string{HasDeadRule, AllowsAllDead}}
	OfSpelling  = Topic{"spelling", []string{HasRawRule, DoublesEscape}}
	OfMistakes  = Topic{"mistakes", []string{HasDefect}}
	OfAnswers   = Topic{name: "answers"}
)

func (s Scope) topicColumns(group Column, topic Topic) []Column {
	if len(topic.headlines) == 0 {
		return []Column{group, count("files", "Gave a file", "outcome = 'file'").of("asked"), total("asked", "")}
	}
	columns := []Column{group, count("asked", "Origins", "")}
	for _, name := range topic.headlines {
		columns = append(columns, s.headlineShare(name)...)
	}
	return columns
}

// The origins without the label have the empty key.
func (s Scope) valueKey() Column { return key("value", s.Breakdown(), `value COLLATE "C"`) }

// ofLargestValues keeps every table of a label to the same rows, in the same order.
func (s Scope) ofLargestValues(f Figure) Figure {
	f.orderBy, f.limit = "sum(origins) DESC, 1", ValuesShown
	if s.Weighted() {
		f.orderBy = "sum(weight) DESC, " + f.orderBy
	}
	return f
}

// Values has one row, with the number of values of the label and of origins that have none.
func (s Scope) Values() Figure {
	return s.figure("values", s.byValue(), value("distinct_values", "Values", "count(DISTINCT value)"),
		count("unlabelled", "Without the label", "value IS NULL"), value("memberships", "Pairs of an origin and a value", "coalesce(sum(origins), 0)"))
}

// ByValue gives a topic for the largest values of the label of the breakdown.
func (s Scope) ByValue(topic Topic) Figure {
	return s.ofLargestValues(s.figure(topic.name+"-by-value", s.byValue(), s.topicColumns(s.valueKey(), topic)...))
}

// StancesByValue counts the stances towards a crawler for the same values.
func (s Scope) StancesByValue(agent engine.Agent) Figure {
	f := s.figure("stances-by-value-"+agent.Token, s.valued(), s.stanceColumns(s.valueKey())...)
	f.from = "valued, " + stanceTowards(agent)
	return s.ofLargestValues(f)
}

// RankBands sets ranks side by side. The key is the power of ten that a rank does not exceed, from 100 up.
func (s Scope) RankBands() Figure {
	band := key("up_to_rank", "Rank", "CASE WHEN rank IS NOT NULL THEN '1' || repeat('0', greatest("+rankDigits+", 2)) END")
	f := s.figure("rank-bands", s.byMarks(), s.topicColumns(band, SideBySide)...)
	f.orderBy = "min(rank)"
	return f
}
