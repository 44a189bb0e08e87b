package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

func init() {
	register(Check{
		Code:    "hash_in_pattern",
		Class:   syntax,
		Summary: "A # cuts a pattern short",
		Source:  rfcSyntax,
		file:    hashInPattern,
	})
}

// A # is a comment where a space follows it, or stands before it after a pattern.
func hashInPattern(f *File) {
	for i := range f.Lines {
		line := &f.Lines[i]
		if line.Flags&scan.Commented == 0 || !line.IsRule() {
			continue
		}
		const never = " Crawlers never send the part of a URL from #, so no rule can match it; the character itself is %23."
		switch comment := line.Comment(); {
		case line.Value == "":
			if strings.HasPrefix(comment, "/") || strings.HasPrefix(comment, "!") {
				f.report(line.Number, "A # starts a comment, so this rule is empty."+never)
			}
		case strings.HasSuffix(contentOf(line), line.Value) && (strings.TrimSpace(comment) == "" || !scan.IsSpace(comment[0])):
			// A pasted link to one document closes that document, with or without its fragment.
			isLink := strings.Contains(line.Value, "://") || strings.HasSuffix(line.Value, ".pdf")
			f.add(line.Number, say("A # starts a comment, so the pattern is cut to "+quote(line.Value)+" and matches every path that starts so."+never).harmlessIf(isLink))
		}
	}
}
