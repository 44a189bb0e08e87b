package importer

import (
	"fmt"
	"sync"
)

// heldNotices is how many warnings wait for the import's end, so that input
// which is then refused gets one line of error and nothing else.
const heldNotices = 1000

// notices counts and names what an import leaves out.
type notices struct {
	warn                                    func(string)
	mutex                                   sync.Mutex
	held                                    []string
	damagedRecords, passedFiles, passedRows int64
}

func (n *notices) passed(what, why string) {
	n.note(&n.passedFiles, 1, "passed over "+what+": "+why)
}

func (n *notices) damaged(records int64, message string) {
	n.note(&n.damagedRecords, records, message)
}

func (n *notices) dropped(rows int64, message string) {
	n.note(&n.passedRows, rows, message)
}

func (n *notices) note(counter *int64, count int64, message string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	*counter += count
	if len(n.held) == heldNotices {
		n.flush()
	}
	n.held = append(n.held, message)
}

func (n *notices) flush() {
	for _, message := range n.held {
		n.warn(message)
	}
	n.held = nil
}

// hint gives one warning, which may explain why nothing was found.
func (n *notices) hint() string {
	if len(n.held) == 0 {
		return ""
	}
	return fmt.Sprintf(" (%s)", n.held[0])
}

// progress counts bytes if all inputs are WARC files, whose sizes give a
// total, and otherwise answers.
type progress struct {
	report       progressFunc
	mutex        sync.Mutex
	bytes, total int64
	answers      int64
}

func (p *progress) begin(report progressFunc, inputs []inputFile, staged []int) {
	p.report = report
	for _, in := range inputs {
		if in.kind != warcInput {
			p.total = 0
			return
		}
		p.total += in.size
	}
	for _, i := range staged {
		p.bytes += inputs[i].size
	}
}

func (p *progress) read(bytes int) {
	if p.total == 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.bytes = min(p.bytes+int64(bytes), p.total) // damage makes a reader go back
	p.report("reading", "bytes", p.bytes, p.total)
}

func (p *progress) answered() {
	if p.total > 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.answers++
	p.report("reading", "answers", p.answers, 0)
}
