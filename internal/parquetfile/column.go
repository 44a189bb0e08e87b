package parquetfile

import (
	"bytes"
	"errors"
	"iter"
	"unicode/utf8"
)

// A column is one field's values in a row group. Each value is the number of
// an entry, so that rows are repeated without looking at their bytes again.
type column struct {
	Field
	text bool

	definition, repetition []byte   // Parquet's levels, for nulls too; only a list has the second
	values                 []uint32 // those that are not null
	size                   int      // of the rows as they were given

	dictionary

	last     []byte // the cell that add was last given, unless it was null
	lastSpan span
}

// A span is some whole rows of a column.
type span struct{ from, to position }

type position struct{ level, value, size int }

// Levels of definition. A list's element is the third optional thing on its path.
const (
	absent, present                    = 0, 1
	emptyList, nullElement, anyElement = 1, 2, 3
)

// A dictionary of over so many bytes is given up if its entries are used less often than this.
const dictionaryTrialBytes, leastUsesOfAnEntry = 256 << 10, 4

var (
	errInvalidText = errors.New("text that is not UTF-8 cannot go into Parquet: select it as bytea")
	errDimensions  = errors.New("an array of several dimensions cannot go into Parquet: cast it to text")
)

// reset empties the column, and keeps its memory.
func (c *column) reset(f Field) {
	*c = column{
		Field: f, text: f.isText(), definition: c.definition[:0], repetition: c.repetition[:0], values: c.values[:0],
		dictionary: c.emptied(), last: c.last[:0],
	}
}

func (c *column) end() position { return position{len(c.definition), len(c.values), c.size} }

// add takes a cell in the format store.AsBinary.
func (c *column) add(cell []byte) (err error) {
	switch {
	case cell == nil:
		if c.definition, c.size = append(c.definition, absent), c.size+1; c.List {
			c.repetition = append(c.repetition, 0)
		}
	case c.givenUp && !c.List:
		err = c.addValue(cell, present)
	case len(cell) == 0 || !bytes.Equal(cell, c.last):
		from := c.end()
		if c.List {
			err = c.addList(cell)
		} else {
			err = c.addValue(cell, present)
		}
		c.last, c.lastSpan = append(c.last[:0], cell...), span{from, c.end()}
	case c.List:
		c.repeat(c.lastSpan)
	default:
		c.definition, c.values = append(c.definition, present), append(c.values, c.values[c.lastSpan.from.value])
		c.size += lengthBytes + len(cell)
	}
	return err
}

func (c *column) addValue(value []byte, level byte) (err error) {
	if c.entries, err = c.appendPlain(withRoom(c.entries, lengthBytes+len(value)), value); err != nil {
		return err
	}
	number, isNew := c.endEntry()
	if isNew && c.text && !utf8.Valid(value) { // for which readers refuse the whole file
		return errInvalidText
	}
	if isNew && len(c.entries) > dictionaryTrialBytes && leastUsesOfAnEntry*c.entryCount() > len(c.values) {
		c.givenUp = true
	}
	c.definition, c.values, c.size = append(c.definition, level), append(c.values, number), c.size+lengthBytes+len(value)
	return nil
}

// elements gives those of an array, with nil for a null. An array is three words (dimensions, flags,
// element type), two more for each dimension, and then each element after its length, which is -1 for a null.
func elements(array []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := array[12+8*word(array):]; len(rest) > 0; {
			var element []byte
			length := word(rest)
			if rest = rest[4:]; length >= 0 {
				element, rest = rest[:length], rest[length:]
			}
			if !yield(element) {
				return
			}
		}
	}
}

// elementCount takes an array of one dimension that is not empty.
func elementCount(array []byte) int { return int(word(array[12:])) }

// addElements adds a row for each element of an array.
func (c *column) addElements(array []byte) error {
	for element := range elements(array) {
		if element == nil {
			c.definition, c.size = append(c.definition, absent), c.size+1
		} else if err := c.addValue(element, present); err != nil {
			return err
		}
	}
	return nil
}

func (c *column) addList(array []byte) error {
	if word(array) > 1 {
		return errDimensions
	}
	var repeated byte
	for element := range elements(array) {
		if c.repetition, repeated = append(c.repetition, repeated), 1; element == nil {
			c.definition, c.size = append(c.definition, nullElement), c.size+1
		} else if err := c.addValue(element, anyElement); err != nil {
			return err
		}
	}
	if repeated == 0 {
		c.definition, c.repetition, c.size = append(c.definition, emptyList), append(c.repetition, 0), c.size+1
	}
	return nil
}

// withRoom doubles a slice that is too small. append would add a quarter, and leave four times the garbage.
func withRoom[T byte | uint32](s []T, more int) []T {
	if cap(s)-len(s) >= more {
		return s
	}
	return append(make([]T, 0, 2*len(s)+more), s...)
}

// repeat adds earlier rows again.
func (c *column) repeat(s span) {
	c.definition = append(withRoom(c.definition, s.to.level-s.from.level), c.definition[s.from.level:s.to.level]...)
	if c.List {
		c.repetition = append(c.repetition, c.repetition[s.from.level:s.to.level]...)
	}
	c.values = append(withRoom(c.values, s.to.value-s.from.value), c.values[s.from.value:s.to.value]...)
	c.size += s.to.size - s.from.size
}

// fill adds rows that all hold one cell. Its size counts once, unless it is a list.
func (c *column) fill(cell []byte, rows int) error {
	from := c.end()
	if err := c.add(cell); err != nil || rows == 1 {
		return err
	}
	if c.List {
		c.repetition, c.size = repeatEnd(c.repetition, from.level, rows), from.size+rows*(c.size-from.size)
	}
	c.definition, c.values = repeatEnd(c.definition, from.level, rows), repeatEnd(c.values, from.value, rows)
	return nil
}

// repeatEnd makes s[from:] stand so many times in a row.
func repeatEnd[T byte | uint32](s []T, from, times int) []T {
	done := len(s) - from
	s = withRoom(s, done*(times-1))[:from+done*times]
	for run := s[from:]; done < len(run); {
		done += copy(run[done:], run[:done])
	}
	return s
}
