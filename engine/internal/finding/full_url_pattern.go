package finding

func init() {
	register(Check{
		Code:    "full_url_pattern",
		Class:   syntax,
		Summary: "A pattern is a full URL",
		Source:  rfcRules,
		file:    fullURLPattern,
	})
}

func fullURLPattern(f *File) {
	for i := range f.Lines {
		line := &f.Lines[i]
		if !line.IsRule() || startsAsPattern(line.Value) {
			continue
		}
		rest, isURL := afterScheme(line.Value)
		if !isURL {
			continue
		}
		n := say("A pattern is compared with the path alone, so a full URL matches nothing.").with(f.mend(line))
		if host, path := splitURL(rest); !n.Fix.Exists() {
			n.fact += " Only the robots.txt of " + quote(host) + " speaks for it, where " + quote(path) + " is the pattern"
			if matchesAll(path) {
				n.fact += " for the whole site"
			}
			n.fact += "."
		}
		f.add(line.Number, n)
	}
}
