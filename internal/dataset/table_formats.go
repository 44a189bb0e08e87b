package dataset

import (
	"encoding/binary"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/export"
	"github.com/robotscensus/robotscensus/internal/store"
)

type csvFormat struct {
	out *Out
	row []byte
}

func (f *csvFormat) word(word string) { f.row = append(append(f.row, word...), ',') }

func (f *csvFormat) text(text string) {
	if text == "" || text[0] == 'h' && !needsQuotes(text) { // nearly every URL
		f.word(text)
	} else {
		f.row = append(export.AppendCSVField(f.row, text), ',')
	}
}

var quoted = [256]bool{'"': true, ',': true, ';': true, '\t': true, '\r': true, '\n': true}

func needsQuotes(text string) bool {
	for i := range len(text) {
		if quoted[text[i]] {
			return true
		}
	}
	return false
}

func (f *csvFormat) line(line int32) {
	if line != 0 {
		f.row = strconv.AppendInt(f.row, int64(line), 10)
	}
	f.word("")
}

func (f *csvFormat) endRow() error {
	f.row[len(f.row)-1] = '\n'
	_, err := f.out.Write(f.row)
	f.row = f.row[:0]
	return err
}

func (*csvFormat) finish() error { return nil }

type jsonFormat struct {
	out     *Out
	columns []store.Column
	row     []byte
	cells   int
}

// key starts a cell, and reports whether its value is yet to be written.
func (f *jsonFormat) key(null bool) bool {
	f.row = append(append(append(f.row, `,"`...), f.columns[f.cells].Name...), `":`...)
	if f.cells++; null {
		f.row = append(f.row, "null"...)
	}
	return !null
}

func (f *jsonFormat) word(word string) {
	if f.key(word == "") {
		f.row = append(append(append(f.row, '"'), word...), '"')
	}
}

func (f *jsonFormat) text(text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r >= utf8.RuneSelf }) {
		f.word(text)
	} else if f.key(false) {
		encoded, _ := json.Marshal(text) // a string always encodes
		f.row = append(f.row, encoded...)
	}
}

func (f *jsonFormat) line(line int32) {
	if f.key(line == 0) {
		f.row = strconv.AppendInt(f.row, int64(line), 10)
	}
}

func (f *jsonFormat) endRow() error {
	f.row = append(f.row, "}\n"...)
	f.row[0] = '{'
	_, err := f.out.Write(f.row)
	f.row, f.cells = f.row[:0], 0
	return err
}

func (*jsonFormat) finish() error { return nil }

type parquetFormat struct {
	writer *export.ParquetWriter
	bytes  []byte
	cells  [][]byte
}

// cell takes what has been appended since start.
func (f *parquetFormat) cell(start int, null bool) {
	if null {
		f.cells = append(f.cells, nil)
	} else {
		f.cells = append(f.cells, f.bytes[start:])
	}
}

func (f *parquetFormat) word(word string) { f.text(word) }

func (f *parquetFormat) text(text string) {
	f.bytes = append(f.bytes, text...)
	f.cell(len(f.bytes)-len(text), text == "")
}

func (f *parquetFormat) line(line int32) {
	f.bytes = binary.BigEndian.AppendUint32(f.bytes, uint32(line))
	f.cell(len(f.bytes)-4, line == 0)
}

func (f *parquetFormat) endRow() error {
	err := f.writer.Add(f.cells)
	f.bytes, f.cells = f.bytes[:0], f.cells[:0]
	return err
}

func (f *parquetFormat) finish() error { return f.writer.Close() }
