package finding

func init() {
	register(Check{
		Code:    "misspelt_key",
		Class:   syntax,
		Summary: "A key is nearly a known one",
		Source:  rfcSyntax,
		record:  misspeltKey,
	})
}

func misspeltKey(f *File, r *record) note {
	if r.form != misspelt {
		return note{}
	}
	return say("The key " + quote(r.Key) + " is a misspelling of " + r.key + ", so a strict crawler ignores the line.").with(f.mend(r.Line))
}
