package export

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotscensus/robotscensus/internal/store"
)

// CSV writes a result in the format store.AsText, under a header row. Unless
// raw is set, text that a spreadsheet would run gets a leading apostrophe.
func CSV(ctx context.Context, w io.Writer, query *store.Query, raw bool) error {
	columns := query.Columns
	var head []byte
	for _, column := range columns {
		head = append(appendField(head, []byte(column.Name), !raw), ',')
	}
	head[len(head)-1] = '\n'
	file := textFile{head: string(head), row: func(line []byte, values [][]byte) ([]byte, error) {
		if len(values) == 1 && values[0] == nil {
			return append(line, "\"\"\n"...), nil // readers pass over a blank line, and the row would be lost
		}
		for i, value := range values {
			line = append(appendField(line, Cell(columns[i], value), !raw && !isNumber(columns[i])), ',')
		}
		line[len(line)-1] = '\n'
		return line, nil
	}}
	return file.write(ctx, w, query.Rows)
}

// CSVRecords writes rows that are at hand as CSV does. An empty cell is a null.
func CSVRecords(w io.Writer, records [][]string) error {
	buffered := bufio.NewWriter(w)
	for _, record := range records {
		var line []byte
		for _, cell := range record {
			line = append(appendField(line, append([]byte(nil), cell...), true), ',')
		}
		line[len(line)-1] = '\n'
		_, _ = buffered.Write(line) // Flush has the error
	}
	return buffered.Flush()
}

// appendField quotes empty text, as Postgres does, to tell it from a null.
// encoding/csv cannot. Semicolons and tabs are quoted too, since a spreadsheet
// may split at them and so find a formula in the middle of a cell.
func appendField(line, value []byte, guard bool) []byte {
	if guard && isFormula(value) {
		value = append([]byte("'"), value...)
	}
	if value == nil || len(value) > 0 && !bytes.ContainsAny(value, "\",;\t\r\n") {
		return append(line, value...)
	}
	return append(append(append(line, '"'), bytes.ReplaceAll(value, []byte(`"`), []byte(`""`))...), '"')
}

// Spreadsheets may trim a cell first, and in East Asian locales they run the full-width signs too.
func isFormula(value []byte) bool {
	if len(value) > 0 && (value[0] == '\t' || value[0] == '\r') {
		return true
	}
	first, _ := utf8.DecodeRune(bytes.TrimLeftFunc(value, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

// AppendCSVField appends text as CSV has it, safe for a spreadsheet.
func AppendCSVField(line []byte, text string) []byte { return appendField(line, []byte(text), true) }
