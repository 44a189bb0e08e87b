package figures

import (
	"slices"
	"strconv"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/pipeline/internal/measure"
)

// MeasureSet is the measures of one table. They all count files, or none does.
type MeasureSet struct {
	Name string
	IDs  []string
	// keepsZeros is for a table in which a count of 0 is a finding.
	keepsZeros bool
}

// The sets of measures that a section words.
var (
	Effects    = MeasureSet{Name: "effects", IDs: strings.Fields("allow_rules allow_effective allow_dead disallow_rules disallow_effective disallow_dead undecided_rules")}
	Reasons    = MeasureSet{Name: "reasons", IDs: withPrefix("dead_reason:")}
	AllowFiles = MeasureSet{Name: "allow-files", IDs: strings.Fields("allow_files allow_all_dead_files allow_probed_files allow_probe_inert_files")}
	Probes     = MeasureSet{Name: "probes", IDs: strings.Fields("allow_probe_changed allow_probe_unchanged allow_probe_missed allow_unprobed allow_tie_wins")}

	SpellingFiles = MeasureSet{Name: "spelling-files", IDs: strings.Fields(
		"non_ascii_files non_ascii_elsewhere_files non_ascii_rule_files escape_files raw_and_escaped_files capital_files bom_files")}
	SpellingRules = MeasureSet{Name: "spelling-rules", IDs: strings.Fields(
		"rules non_ascii_rules escape_rules escaped_octets doubled_octets capital_rules trailing_star_rules")}
	RawRulesBound = MeasureSet{Name: "raw-rules-bound", IDs: withPrefix("non_ascii_bound:"), keepsZeros: true}
	EscapeCases   = MeasureSet{Name: "escape-cases", keepsZeros: true, IDs: strings.Fields(
		"escape_numerals_only_files escape_upper_only_files escape_lower_only_files escape_both_cases_files doubled_files")}

	Disagreements = MeasureSet{Name: "disagreements", IDs: withPrefix("disagree_files:")}
	CutFiles      = MeasureSet{Name: "cut-files", IDs: withPrefix("cut_files:")}

	wordedSets = []MeasureSet{Effects, Reasons, AllowFiles, Probes, SpellingFiles, SpellingRules, RawRulesBound, EscapeCases, Disagreements, LibraryMeasures, CutFiles}
)

func withPrefix(prefix string) (ids []string) {
	for _, m := range measure.Declared() {
		if strings.HasPrefix(m.ID, prefix) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// OtherMeasures holds every measure of the engine that is in no other set, so a new one needs no code here.
func OtherMeasures() []MeasureSet {
	return otherSets(engine.Measures(), wordedSets)
}

func otherSets(all []engine.Measure, worded []MeasureSet) []MeasureSet {
	files, amounts := MeasureSet{Name: "other-files"}, MeasureSet{Name: "other-amounts"}
	for _, m := range all {
		switch {
		case slices.ContainsFunc(worded, func(set MeasureSet) bool { return slices.Contains(set.IDs, m.ID) }):
		case countsFiles(m):
			files.IDs = append(files.IDs, m.ID)
		default:
			amounts.IDs = append(amounts.IDs, m.ID)
		}
	}
	return slices.DeleteFunc([]MeasureSet{files, amounts}, func(set MeasureSet) bool { return len(set.IDs) == 0 })
}

func measureSets() []MeasureSet { return slices.Concat(wordedSets, OtherMeasures()) }

func countsFiles(m engine.Measure) bool { return m.Unit == "files" }

// Measures counts a set: measures of files as plain shares, and the others with their spread over files.
func (s Scope) Measures(set MeasureSet) Figure {
	const own = "id = measure"
	f := s.measureAmounts(set)
	if countsFiles(measure.ByID(set.IDs[0])) {
		f.Columns = []Column{f.Columns[0], count("n", "Files", own).of("total"), total("total", "id = whole")}
		return f
	}
	f.Columns = append(f.Columns, count("files", "Files with any", own),
		value("median", "Median in those files", `trim_scale((max(n) FILTER (WHERE `+own+` AND 2 * down_to >= files)
                 + max(n) FILTER (WHERE `+own+` AND 2 * down_to > files)) / 2.0)`),
		value("in_ten_largest", "In the ten files with most", "coalesce(sum(n * least(origins, greatest(10 - down_to + origins, 0))) FILTER (WHERE "+own+"), 0)").of("n"))
	return f
}

// EveryMeasure has a row for each measure of the engine whose total is not 0.
func (s Scope) EveryMeasure() Figure {
	set := MeasureSet{Name: "measures", keepsZeros: true}
	for _, m := range engine.Measures() {
		set.IDs = append(set.IDs, m.ID)
	}
	return s.measureAmounts(set)
}

func (s Scope) measureAmounts(set MeasureSet) Figure {
	f := s.figure(set.Name, s.byMeasure(), key("measure", "Measure", "measure"),
		count("n", "Count", "id = measure").adding("n").of("total"), total("total", "id = whole").adding("n"))
	var rows [][]string
	for i, id := range set.IDs {
		rows = append(rows, []string{strconv.Itoa(i + 1), literal(id), literal(measure.ByID(id).Of)})
	}
	f.from, f.orderBy = values(rows, "m (place, measure, whole)")+"\nJOIN by_measure ON id IN (measure, whole)", "min(place)"
	if !set.keepsZeros {
		f.having = "bool_or(id = measure)"
	}
	return f
}

// DoublingGenerators counts, of the files that escape an octet in two ways, those with each generator's marks.
func (s Scope) DoublingGenerators() Figure {
	const doubles = "measures ? 'doubled_files'"
	f := s.figure("doubling-generators", s.byBody(), key("generator", "Generator", "generator"),
		count("n", "Files", "").of("total"), wholeTotal("total", doubles))
	f.from, f.where, f.orderBy = "by_body LEFT JOIN unnest(generators) AS generator ON true", doubles, s.largest("n")+", 1"
	return f
}
