package pattern

// Likeness is all that a pattern's verdicts depend on, as a key for a map.
type Likeness struct {
	text     string
	rank     Rank
	anchored bool
}

// Likeness is equal for patterns that can stand in for each other.
func (p *Pattern) Likeness() Likeness { return Likeness{p.Text, p.Rank, p.Anchored} }
