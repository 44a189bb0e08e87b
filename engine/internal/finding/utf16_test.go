package finding_test

import (
	"strings"
	"testing"
)

func TestUTF16(t *testing.T) {
	expect(t, "utf16", []example{
		{"marked", "\xFF\xFE#\x00s\x00", at(0), ""},
		{"unmarked", strings.Join(strings.Split(all, ""), "\x00"), at(0), ""},
		{"NULs", strings.Repeat("\x00", 40), nil, ""},
		{"plain", all, nil, ""},
	})
}
