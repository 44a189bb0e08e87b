package cli

import (
	"regexp"
)

var password = regexp.MustCompile(`(?i)(://[^:/@\s]*:)\S*(@)|(password=)[^&\s]+`)

// withoutPasswords covers a URL that was put where another argument belongs, and so is quoted in an error.
func withoutPasswords(s string) string { return password.ReplaceAllString(s, "$1$3***$2") }
