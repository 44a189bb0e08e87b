package figures

func (s Scope) bySignals() grain { return s.groupedBy("by_signals", "signals", onlyFiles) }

const eachSignal = "by_signals, unnest(signals) AS signal"

// Signals counts the files with a Content-Signal, Content-Usage or License line, and with each known preference.
func (s Scope) Signals() Figure {
	f := s.figure("signals", s.bySignals(), key("signal", "Line", `signal COLLATE "C"`), count("n", "Files", "").of("files"), wholeTotal("files", ""))
	f.from, f.orderBy = eachSignal, "1"
	return f
}
