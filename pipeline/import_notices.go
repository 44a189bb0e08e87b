package pipeline

import (
	"fmt"
	"sync"
)

// heldNotices is how many warnings wait for the import's end, so that input
// which is then refused gets one line of error and nothing else.
const heldNotices = 1000

// importNotices counts and names what an import leaves out.
type importNotices struct {
	warn                                    func(string)
	mutex                                   sync.Mutex
	held                                    []string
	damagedRecords, passedFiles, passedRows int64
}

func (n *importNotices) passed(what, why string) {
	n.note(&n.passedFiles, 1, "passed over "+what+": "+why)
}

func (n *importNotices) damaged(records int64, message string) {
	n.note(&n.damagedRecords, records, message)
}

func (n *importNotices) dropped(rows int64, message string) {
	n.note(&n.passedRows, rows, message)
}

func (n *importNotices) note(counter *int64, count int64, message string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	*counter += count
	if len(n.held) == heldNotices {
		n.flush()
	}
	n.held = append(n.held, message)
}

func (n *importNotices) flush() {
	for _, message := range n.held {
		n.warn(message)
	}
	n.held = nil
}

// hint gives one warning, which may explain why nothing was found.
func (n *importNotices) hint() string {
	if len(n.held) == 0 {
		return ""
	}
	return fmt.Sprintf(" (%s)", n.held[0])
}

// importProgress counts bytes if all inputs are WARC files, whose sizes give a
// total, and otherwise answers.
type importProgress struct {
	report       func(Progress)
	mutex        sync.Mutex
	bytes, total int64
	answers      int64
}

func (p *importProgress) begin(report func(Progress), inputs []importInput, staged []int) {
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

func (p *importProgress) read(bytes int) {
	if p.total == 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.bytes = min(p.bytes+int64(bytes), p.total) // damage makes a reader go back
	p.report(Progress{Stage: "reading", Unit: "bytes", Done: p.bytes, Total: p.total})
}

func (p *importProgress) answered() {
	if p.total > 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.answers++
	p.report(Progress{Stage: "reading", Unit: "answers", Done: p.answers})
}
