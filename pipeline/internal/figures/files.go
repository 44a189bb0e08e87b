package figures

import "strings"

// TemplatesShown is how many rows Templates has at most.
const TemplatesShown = 10

// Templates lists the largest families of files with one template.
func (s Scope) Templates() Figure {
	f := s.figure("templates", s.byBody(), key("template", "Template", "template"),
		count("n", "Files", "").of("files"), wholeTotal("files", ""),
		value("rules", "Rules", "coalesce(max((measures -> 'rules')::integer), 0)"),
		value("stance", "Stance towards "+s.Asked[0].Name, "min(stance)"),
		value("marks", "Bears the marks of", "max(generators[1])"))
	if !s.NoExamples {
		f.Columns = append(f.Columns, value("example", "Example", "min(origin)"))
	}
	f.from, f.having = "by_body, "+stanceTowards(s.Asked[0]), "sum(origins) > 1"
	f.orderBy, f.limit = s.largest("n")+", 1", TemplatesShown
	return f
}

// Generators counts the files that bear each generator's marks.
func (s Scope) Generators() Figure {
	f := s.figure("generators", s.byMarks(), key("generator", "Generator", "generator"), count("n", "Files", "").of("files"), wholeTotal("files", "outcome = 'file'"))
	for _, name := range []string{BlocksTraining, HasDeadRule, HasDefect} {
		label := s.Headline(name).Label
		f.Columns = append(f.Columns, count(name, "Of those, "+strings.ToLower(label[:1])+label[1:], name).of("n"))
	}
	f.from, f.where, f.orderBy = "by_marks, unnest(generators) AS generator", "cardinality(generators) > 0", s.largest("n")+", 1"
	return f
}

// Sizes counts files by the size of their stored bodies.
func (s Scope) Sizes() Figure {
	f := s.figure("sizes", s.byBody(), key("size", "Size", `CASE WHEN bytes = 0 THEN 'Empty' WHEN bytes <= 100 THEN '1 to 100 bytes' WHEN bytes <= 1024 THEN '101 bytes to 1 KiB'
            WHEN bytes <= 10240 THEN 'Over 1 to 10 KiB' WHEN bytes <= 102400 THEN 'Over 10 to 100 KiB'
            WHEN bytes <= 512000 THEN 'Over 100 to 500 KiB' ELSE 'Over 500 KiB' END`),
		count("n", "Files", "").of("files"), wholeTotal("files", ""))
	f.orderBy = "min(bytes)"
	return f
}

// Subdomains compares each file of a subdomain with that of its apex: the registrable domain, or else its www.
func (s Scope) Subdomains() Figure {
	f := s.figure("subdomains", s.marked(),
		key("hosts", "Hosts", "CASE WHEN host = 'www.' || domain THEN 'www' ELSE 'Other subdomains' END"),
		count("other_bytes", "Serve other bytes", "sha256 <> apex_sha256").of("compared"), total("compared", ""),
		count("other_template", "Have another template", "template <> apex_template").of("compared"),
		count("other_block", "Differ in whether they block "+s.Asked[0].Name, BlocksAgent+" <> apex_blocks").of("compared"))
	f.with = []query{{name: "beside_apex", sql: `SELECT *, first_value(host) OVER apex AS apex_host, first_value(sha256) OVER apex AS apex_sha256,
       first_value(template) OVER apex AS apex_template, first_value(` + BlocksAgent + `) OVER apex AS apex_blocks
FROM marked WHERE outcome = 'file' AND ` + BlocksAgent + ` IS NOT NULL
WINDOW apex AS (PARTITION BY domain ORDER BY host <> domain, host <> 'www.' || domain, origin LIKE 'http:%', origin)`}}
	f.from, f.where, f.orderBy = "beside_apex", "apex_host IN (domain, 'www.' || domain) AND host <> apex_host", "compared DESC, 1"
	return f
}
