package weight

import (
	"errors"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name, text, earlier string // earlier is the cell above it
		mark                Mark
		want                float64
		err                 error
	}{
		{name: "whole", text: "12", want: 12},
		{name: "zero", text: "0.0"},
		{name: "exponent", text: "2.500E-03", want: 0.0025},
		{name: "no leading zero", text: ".5", want: 0.5},
		{name: "decimal comma", text: "0,125", want: 0.125},
		{name: "thousands by commas", text: "1,234,567.5", want: 1234567.5},
		{name: "thousands by points", text: "1.234.567,5", want: 1234567.5},
		{name: "thousands by spaces", text: "1\u00A0234", want: 1234},
		{name: "spaces and three decimals", text: "1 234.500", want: 1234.5},
		{name: "a point before three digits", text: "1.500", earlier: "7", err: ErrAmbiguous},
		{name: "a comma before three digits", text: "1,500", earlier: "2,250", err: ErrAmbiguous},
		{name: "the column has decimal commas", text: "1.500", earlier: "0,5", want: 1500},
		{name: "the column has decimal points", text: "1.500", earlier: "0.5", want: 1.5},
		{name: "the column has millions", text: "1,500", earlier: "1,000,000", want: 1500},
		{name: "a given comma", text: "1,500", mark: ",", want: 1.5},
		{name: "a given point", text: "1,500", mark: ".", want: 1500},
		{name: "against the given mark", text: "0.5", mark: ",", err: errOtherMark},
		{name: "against the column", text: "0,5", earlier: "0.5", err: errOtherMark},
		{name: "negative", text: "-1", err: errNoWeight},
		{name: "empty", err: errNoWeight},
		{name: "a mark alone", text: ".", mark: ".", err: errNoWeight},
		{name: "a word", text: "many", err: errNoWeight},
		{name: "NaN", text: "NaN", err: errNoWeight},
		{name: "infinite", text: "1e999", err: errNoWeight},
		{name: "too large to add up", text: "1e308", err: errNoWeight},
		{name: "hexadecimal", text: "0x10", err: errNoWeight},
		{name: "a percentage", text: "5%", err: errNoWeight},
	} {
		t.Run(c.name, func(t *testing.T) {
			column := Column{Mark: c.mark}
			_, _ = column.Parse(c.earlier)
			if got, err := column.Parse(c.text); !errors.Is(err, c.err) || err == nil && got != c.want {
				t.Errorf("got %v, %v; want %v, %v", got, err, c.want, c.err)
			}
		})
	}
}
