package verdicts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/robotscensus/robotscensus/internal/input"
)

// Keeper writes the input's own rows, those that have certain verdicts.
type Keeper struct {
	Kept int64

	out      *Out
	verdicts []Verdict
	first    *layout // of the first table, which the others must share

	parquet *file.Writer
	chosen  []bool // of the Parquet table that is being read
}

type layout struct {
	name      string
	format    input.Format
	delimiter rune
	columns   []string // only of CSV
}

// NewKeeper keeps the rows that have one of the verdicts.
func NewKeeper(out *Out, verdicts []Verdict) *Keeper { return &Keeper{out: out, verdicts: verdicts} }

// begin is called before a table's first row. Only for the first table does it write.
func (k *Keeper) begin(t *input.Table) error {
	l := &layout{name: t.Name, format: t.Format, delimiter: t.Delimiter}
	if t.Format == input.CSV {
		l.columns = t.Columns
	}
	if k.first != nil {
		if l.format != k.first.format || l.delimiter != k.first.delimiter || !slices.Equal(l.columns, k.first.columns) {
			return k.unlike()
		}
		return nil
	}
	k.first = l
	named, known := formatsByEnding[k.out.ending]
	switch {
	case t.Format == input.Workbook:
		return errors.New("--keep cannot write a workbook: save the sheet as CSV")
	case known && named != t.Format && (named != input.JSON || t.Format != input.JSONLines): // datasets often call JSON Lines .json
		return fmt.Errorf("it is %s, and --keep writes rows as they are: --out %s names another format", t.Format, k.out.name)
	case t.Format == input.JSON:
		return k.out.WriteByte('[')
	case t.Header != "":
		return k.writeLine(t.Header)
	}
	return nil
}

func (k *Keeper) unlike() error {
	return fmt.Errorf("--keep writes one file, but this one's format or columns are not those of %s", k.first.name)
}

// Write keeps a row, or passes it over.
func (k *Keeper) Write(r *Row) error {
	keep := slices.Contains(k.verdicts, r.Verdict())
	if keep {
		k.Kept++
	}
	switch {
	case k.first.format == input.Parquet:
		k.chosen = append(k.chosen, keep)
	case keep && k.first.format == input.JSON:
		separator := ",\n"
		if k.Kept == 1 {
			separator = "\n"
		}
		_, err := k.out.WriteString(separator + r.source)
		return err
	case keep:
		return k.writeLine(r.source)
	}
	return nil
}

// writeLine ends a file's last line, which another file's may follow.
func (k *Keeper) writeLine(line string) error {
	if !strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, "\r") {
		line += "\n"
	}
	_, err := k.out.WriteString(line)
	return err
}

// Finish ends the file.
func (k *Keeper) Finish() (err error) {
	switch k.first.format {
	case input.Parquet:
		err = k.parquet.Close()
	case input.JSON:
		_, err = k.out.WriteString("\n]\n")
	default:
	}
	if err != nil {
		return err
	}
	return k.out.Finish()
}
