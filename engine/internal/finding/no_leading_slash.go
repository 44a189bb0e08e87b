package finding

func init() {
	register(Check{
		Code:    "no_leading_slash",
		Class:   syntax,
		Summary: "A pattern starts with neither / nor *",
		Source:  rfcRules,
		file:    noLeadingSlash,
	})
}

func noLeadingSlash(f *File) {
	for i := range f.Lines {
		line := &f.Lines[i]
		if !line.IsRule() || line.Value == "" || startsAsPattern(line.Value) {
			continue
		}
		if _, isURL := afterScheme(line.Value); isURL {
			continue // full_url_pattern
		}
		n := say(quote(line.Value) + " matches nothing, because every path starts with /.").with(f.mend(line))
		if !n.Fix.Exists() {
			n.fact += " Give a path of this host, or begin with /* to match anywhere."
		}
		f.add(line.Number, n)
	}
}
