package measure

import "github.com/robotscensus/robotscensus/engine"

// The files whose rows were cut to a limit. No other measure is affected.
const (
	CutAgents       = "cut_files:agents"
	CutWitnessAgent = "cut_files:witness_agent"
	CutFindings     = "cut_files:findings"
)

// limits declares them.
var limits = []engine.Measure{
	{ID: CutAgents, Label: "Files whose rules and records list only some of their group's tokens", Unit: "files", Of: Parsed},
	{ID: CutWitnessAgent, Label: "Files whose rules give only the start of a very long token", Unit: "files", Of: Parsed},
	{ID: CutFindings, Label: "Files that list only the first findings of each code", Unit: "files", Of: Parsed},
}
