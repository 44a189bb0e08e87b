package finding

func init() {
	register(Check{
		Code:    "relative_sitemap",
		Class:   syntax,
		Summary: "A Sitemap is not a full URL",
		Source:  googleSpec,
		record:  relativeSitemap,
	})
}

func relativeSitemap(_ *File, r *record) note {
	if !r.is(keySitemap) {
		return note{}
	}
	if rest, ok := afterScheme(r.Value); ok && rest != "" && rest[0] != '/' && !hasPrefixFold(rest, "https:") && !hasPrefixFold(rest, "http:") || hasPrefixFold(r.Value, "ftp://") {
		return note{}
	}
	return say("The sitemap " + quote(r.Value) + " is not a full URL. Give its scheme and host, as in https://example.com/sitemap.xml.").harmlessIf(r.Value == "")
}
