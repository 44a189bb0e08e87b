package pattern

// Key is all that a pattern's verdicts depend on, for deduplication.
type Key struct {
	text     string
	rank     Rank
	anchored bool
}

// Key is equal for patterns that can stand in for each other.
func (p *Pattern) Key() Key { return Key{p.Text, p.Rank, p.Anchored} }
