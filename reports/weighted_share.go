package reports

// WeightedShare is a Share whose members may have weights. Without Weighted it
// reads as its Share does, so one wording serves both kinds of report.
type WeightedShare struct {
	Share
	Weighted            bool
	Weight, TotalWeight float64
	// Heaviest is the part of Weight that the ten heaviest origins hold.
	Heaviest float64
	// Link and TotalLink lead to what N and Total count, as in [Linked].
	Link, TotalLink Link
}

// Count writes N, with its link.
func (s WeightedShare) Count() Text { return Count(s.N, s.Link) }

// Whole writes Total, with its link.
func (s WeightedShare) Whole() Text { return Count(s.Total, s.TotalLink) }

// Defined reports whether there is anything to take a share of.
func (s WeightedShare) Defined() bool { return s.Total > 0 && (!s.Weighted || s.TotalWeight > 0) }

// Fraction is the share as a number from 0 to 1, and 0 if it is not defined.
func (s WeightedShare) Fraction() float64 {
	if s.Weighted && s.Defined() {
		return s.Weight / s.TotalWeight
	}
	if s.Weighted {
		return 0
	}
	return s.fraction()
}

// Percent writes the share as [Share.Percent] does, by weight if it has one.
func (s WeightedShare) Percent() string {
	if !s.Defined() {
		return undefined
	}
	return percent(s.Fraction())
}

// String writes the share as in "161 of 805 (20.0%)" or "161 of 805 (32.1% by weight)".
func (s WeightedShare) String() string { return s.text().String() }

func (s WeightedShare) text() Text {
	switch counts := Say("{} of {}", s.Count(), s.Whole()); {
	case !s.Defined():
		return counts
	case s.Weighted:
		return Say("{} ({} by weight)", counts, s.Percent())
	default:
		return Say("{} ({})", counts, s.Percent())
	}
}

// Interval writes the Wilson interval. A weighted share has none, and gets a dash.
func (s WeightedShare) Interval() string {
	if s.Weighted {
		return undefined
	}
	return s.Share.Interval()
}

// HeldByHeaviest writes the part of the share's own weight that the ten heaviest origins hold.
func (s WeightedShare) HeldByHeaviest() string {
	if s.Weight == 0 {
		return undefined
	}
	return percent(s.Heaviest / s.Weight)
}

// Bar is the share as a bar of one part, with its interval if it has one.
func (s WeightedShare) Bar(label string) ShareBar {
	bar := ShareBar{Label: label, Note: s.text(), Parts: []float64{s.Fraction()}}
	if !s.Weighted && s.Defined() {
		bar.Low, bar.High = s.wilson()
	}
	return bar
}
