package main

func init() {
	for i, format := range []string{"table", "markdown"} {
		register(comparison{
			order: 105 + i, name: "sql-" + format, work: "report sql --format " + format + " of the rules view, with the output dropped, by the wall clock",
			peer: "the same as CSV", unit: "rows", target: timesTheCost(4),
			prepare: func(data dataset) (*contest, error) {
				return withRealOrigins(data, func(b build, _ int) (*contest, error) {
					rows, err := b.db.count("SELECT count(*) FROM rules")
					return &contest{ours: sqlSide(b, format, rows), theirs: sqlSide(b, "csv", rows)}, err
				})
			},
		})
	}
}

func sqlSide(b build, format string, rows int) func() (sample, error) {
	return func() (sample, error) {
		cost, err := b.run("report", "sql", "SELECT * FROM rules", "--format", format)
		return sample{cost, rows}, err
	}
}
