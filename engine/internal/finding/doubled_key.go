package finding

import (
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/scan"
)

var doubledKeyCheck = register(Check{
	Code:    "doubled_key",
	Class:   syntax,
	Summary: "A key is written twice on one line",
	Source:  rfcSyntax,
	damage:  doubledKey,
})

func doubledKey(f *File, line *scan.Line) note {
	if content := contentOf(line); withoutDoubledKey(content) == content || recordOf(line).form != known {
		return note{}
	}
	return say("The key is written twice, so the second " + quote(line.Key) + " is read as the start of the value.").with(f.mend(line))
}

func withoutDoubledKey(content string) string {
	key, _, found := strings.Cut(strings.TrimLeft(content, " \t"), ":")
	for found && key != "" {
		_, value, _ := strings.Cut(content, ":")
		if value = strings.TrimLeft(value, " \t"); !hasPrefixFold(value, key) || !strings.HasPrefix(value[len(key):], ":") {
			break
		}
		content = value
	}
	return content
}
