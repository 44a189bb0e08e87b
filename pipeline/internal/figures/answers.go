package figures

// Outcomes counts the origins with each outcome.
func (s Scope) Outcomes() Figure { return s.answers("outcome", "Outcome") }

// Statuses counts the origins by the status of their last answer.
func (s Scope) Statuses() Figure { return s.answers("status", "Status") }

// Failures counts the origins that were unreachable or skipped, by the reason.
func (s Scope) Failures() Figure { return s.answers("failure", "Failure") }

func (s Scope) answers(column, heading string) Figure {
	f := s.figure("by-"+column, s.byAnswer(), key(column, heading, column), count("n", "Origins", "").of("asked"), wholeTotal("asked", ""))
	f.where, f.orderBy = column+" IS NOT NULL", s.largest("n")+", 1"
	return f
}
