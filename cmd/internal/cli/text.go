package cli

import (
	"regexp"

	"github.com/robotscensus/robotscensus/internal/plaintext"
)

var password = regexp.MustCompile(`(?i)(://[^:/@\s]*:)\S*(@)|(password=)[^&\s]+`)

// withoutPasswords covers a URL that was put where another argument belongs, and so is quoted in an error.
func withoutPasswords(s string) string { return password.ReplaceAllString(s, "$1$3***$2") }

// Printable is [plaintext.Printable].
func Printable(s string) string { return plaintext.Printable(s) }

// Number is [plaintext.Number].
func Number[N int | int64](n N) string { return plaintext.Number(n) }

// Count is [plaintext.Count].
func Count[N int | int64](n N, one, many string) string { return plaintext.Count(n, one, many) }
