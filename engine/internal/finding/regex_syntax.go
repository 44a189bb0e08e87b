package finding

import "strings"

func init() {
	register(Check{
		Code:    "regex_syntax",
		Class:   likelyMistake,
		Summary: "A pattern is written as a regular expression",
		Source:  rfcSpecial,
		anyOf:   `[|\^*+`,
		rule:    regexSyntax,
	})
}

func regexSyntax(_ *File, r *rule) note {
	for i := range len(r.Value) {
		if mark := regexMarkAt(r.Value, i); mark != "" {
			return say(quote(mark) + " has no special meaning here: only * and a last $ have. Use * for any text, and a line for each alternative.")
		}
	}
	return note{}
}

// regexMarkAt leaves alone what real URLs hold: "?tag[0]=", "/a|b" and "/name.*".
func regexMarkAt(value string, i int) string {
	rest := value[i:]
	switch rest[0] {
	case '^':
		if i == 0 || i == 1 && value[0] == '/' {
			return "^"
		}
	case '\\':
		if len(rest) > 1 && (strings.IndexByte(".?/", rest[1]) >= 0 || strings.HasPrefix(rest, `\d+`) || strings.HasPrefix(rest, `\w+`) || strings.HasPrefix(rest, `\d{`)) {
			return rest[:2]
		}
	case '[':
		if class := enclosed(rest, ']'); isCharacterClass(class) {
			return class
		}
	case '(':
		if group := enclosed(rest, ')'); strings.Contains(group, "|") || group == "(.*)" {
			return group
		}
	case '.':
		// "/.*" alone is the usual way to block dot files.
		wholeSegment := i > 0 && (value[i-1] == '/' || value[i-1] == '=')
		if wholeSegment && (strings.HasPrefix(rest, ".+") || strings.HasPrefix(rest, ".*") && value != "/.*" && value != "/*/.*") {
			return rest[:2]
		}
	}
	return ""
}

// enclosed gives text up to and with its closing bracket, if that comes soon.
func enclosed(text string, closing byte) string {
	return text[:strings.IndexByte(text[:min(len(text), 200)], closing)+1]
}

func isCharacterClass(class string) bool {
	if len(class) < len("[^/]") {
		return false
	}
	isRange := len(class) > 4 && class[2] == '-' && class[1] < class[3]
	isEitherCase := len(class) == 4 && class[1] != class[2] && lower(class[1]) == lower(class[2])
	return class[1] == '^' || isRange || isEitherCase
}
