package report

import "github.com/robotscensus/robotscensus/reports"

// stanceParts gives each stance one name and one colour in every chart. From
// blocked to open they grow lighter, so they can be told apart in grey print.
var stanceParts = map[string]reports.Part{
	"blocked":           {Name: "Blocked", Colour: "#8c2d19"},
	"closed_by_default": {Name: "Closed by default", Colour: "#e0862e"},
	"partial":           {Name: "Partial", Colour: "#8fb8dc"},
	"open":              {Name: "Open", Colour: "#cfe2f3"},
	"no_file":           {Name: "No file", Colour: "#dedbd2"},
	"unknown":           {Name: "Unknown", Colour: "#8a919c"},
}
