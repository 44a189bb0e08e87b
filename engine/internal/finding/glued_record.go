package finding

import "github.com/robotscensus/robotscensus/engine/internal/scan"

var gluedRecordCheck = register(Check{
	Code:    "glued_record",
	Class:   syntax,
	Summary: "A line end was lost after a Sitemap, a Host or another record that is no rule",
	Source:  rfcSyntax,
	damage:  gluedRecord,
})

// This comes of adding lines to a file whose last line has no end.
func gluedRecord(f *File, line *scan.Line) note {
	if line.Kind != scan.Other || recordOf(line).form != known {
		return note{}
	}
	parts := splitAtKeys(contentOf(line))
	if len(parts) == 1 {
		return note{}
	}
	return say("A line end was lost, so " + quote(parts[1]) + " is read as part of the " + line.Key + " line.").with(f.mend(line))
}
