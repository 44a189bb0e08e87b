package inspect

import "github.com/robotscensus/robotscensus/engine"

// Dissent is another dialect's cell, where its verdict is not that of the matrix.
type Dissent struct {
	Dialect engine.Dialect
	Cell
}

// Dissents asks every other dialect, the libraries included, each as NewMatrix
// would. It gives those that answer otherwise, in step with Results.
func (m *Matrix) Dissents() [][]Dissent {
	dissents := make([][]Dissent, len(m.Results))
	for _, d := range engine.Dialects() {
		if d == m.Dialect || !m.Source.IsFile() {
			continue
		}
		other := &Matrix{
			Source: m.Source, Dialect: d, known: m.known,
			files: map[engine.Dialect]*engine.File{d: engine.Parse(m.Source.Body, d)}, policies: map[reader]*engine.Policy{},
		}
		for i, c := range m.Results {
			if theirs := other.decide(c.Agent, c.target); theirs.Verdict != c.Verdict {
				dissents[i] = append(dissents[i], Dissent{d, theirs})
			}
		}
	}
	return dissents
}
