package figures

const (
	eachFinding = "by_findings, jsonb_object_keys(findings) AS code"
	isDefect    = "findings ->> code IN ('syntax', 'likely_mistake')"
)

// Defects counts the files with each syntax fault and likely mistake.
func (s Scope) Defects() Figure { return s.findings("defects", isDefect) }

// OtherFindings counts the files with each finding of another class.
func (s Scope) OtherFindings() Figure { return s.findings("other-findings", "NOT "+isDefect) }

func (s Scope) findings(name, which string) Figure {
	f := s.figure(name, s.byFindings(), key("code", "Finding", "code"), key("class", "Class", "findings ->> code"),
		count("n", "Files", "").of("files"), wholeTotal("files", ""))
	f.from, f.where, f.orderBy = eachFinding, which, s.largest("n")+", 1, 2"
	return f
}
