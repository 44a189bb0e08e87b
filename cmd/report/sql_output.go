package main

import (
	"bytes"
	"io"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

// printableLines keeps text from sites from steering a terminal. It holds back
// an unfinished line, which may end in half a character.
type printableLines struct {
	w          io.Writer
	unfinished []byte
}

func (p *printableLines) Write(text []byte) (int, error) {
	p.unfinished = append(p.unfinished, text...)
	end := bytes.LastIndexByte(p.unfinished, '\n') + 1
	var shown []byte
	for line := range bytes.Lines(p.unfinished[:end]) {
		shown = append(append(shown, plaintext.Printable(string(line[:len(line)-1]))...), '\n')
	}
	p.unfinished = p.unfinished[end:]
	if _, err := p.w.Write(shown); err != nil {
		return 0, err
	}
	return len(text), nil
}
