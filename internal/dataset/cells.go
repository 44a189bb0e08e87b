package dataset

import "slices"

// cells hold the verdicts on some rows, one row after another.
type cells struct {
	*question

	// These have an element for each row and crawler; the last two only if an output needs them.
	grounds []Ground
	lines   []int32
	rules   []string // "Disallow: /a"

	// These have an element for each row and use; the last two only if an output needs them.
	uses         []useCell
	explanations []DecidedUse // without a signal where nothing is stated
	agentUses    []useVerdict // for each row, crawler and use
}

// cellBytes is about the memory that the cells of one row take.
func (q *question) cellBytes() int {
	perAgent, perUse := 1, 6
	if q.WithLines {
		perAgent, perUse = perAgent+4, perUse+88+len(q.Agents)
	}
	if q.WithRules {
		perAgent += 20
	}
	return perAgent*len(q.Agents) + perUse*len(q.Uses)
}

// reset makes empty cells for some rows.
func (c *cells) reset(rows int) {
	agents, uses := rows*len(c.Agents), rows*len(c.Uses)
	c.grounds, c.uses = resized(c.grounds, agents), resized(c.uses, uses)
	if c.WithLines {
		c.lines, c.explanations, c.agentUses = resized(c.lines, agents), resized(c.explanations, uses), resized(c.agentUses, agents*len(c.Uses))
	}
	if c.WithRules {
		c.rules = resized(c.rules, agents)
	}
}

// resized gives n zero elements, in the same room if there is enough.
func resized[T any](room []T, n int) []T {
	room = slices.Grow(room[:0], n)[:n]
	clear(room)
	return room
}

func partOf[T any](all []T, row, width int) []T { return all[row*width:][:width] }

// write makes a record of one row.
func (c *cells) write(s *stream, row int) error {
	agents, uses := len(c.Agents), len(c.Uses)
	putBytes(&s.fieldWriter, partOf(c.grounds, row, agents))
	for _, cell := range partOf(c.uses, row, uses) {
		s.putByte(byte(cell.verdict))
		s.putInt(int32(cell.reserving)<<16 | int32(cell.refusing))
	}
	if c.WithLines {
		for _, line := range partOf(c.lines, row, agents) {
			s.putCount(int(line))
		}
		putBytes(&s.fieldWriter, partOf(c.agentUses, row, agents*uses))
		for _, e := range partOf(c.explanations, row, uses) {
			s.putText(e.Signal)
			s.putText(e.Source)
			s.putCount(e.Line)
			s.putText(e.Text)
		}
	}
	if c.WithRules {
		last := ""
		for _, rule := range partOf(c.rules, row, agents) {
			if s.putBool(rule != last); rule != last { // most crawlers share their rule
				s.putText(rule)
				last = rule
			}
		}
	}
	return s.endRecord()
}

// read fills the cells of a single row from what write wrote.
func (c *cells) read(s *fieldReader) {
	readBytes(s, c.grounds)
	for u := range c.uses {
		verdict, signals := useVerdict(s.byte()), s.int()
		c.uses[u] = useCell{verdict, uint16(signals >> 16), uint16(signals)}
	}
	for i := range c.lines {
		c.lines[i] = int32(s.count())
	}
	readBytes(s, c.agentUses)
	for u := range c.explanations {
		c.explanations[u] = DecidedUse{Signal: s.text(), Source: s.text(), Line: s.count(), Text: s.text()}
	}
	last := ""
	for i := range c.rules {
		if s.bool() {
			last = s.text()
		}
		c.rules[i] = last
	}
}
