package finding

import (
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/engine/internal/pattern"
)

func init() {
	register(Check{
		Code:    "assets_blocked",
		Class:   likelyMistake,
		Summary: "Style sheets or scripts are blocked for Googlebot",
		Source:  googleIntro,
		file:    assetsBlocked,
	})
}

// assetFolders hold what a page needs to be drawn. "/scripts/" is not among
// them: it as often holds programs for the server.
var assetFolders = []struct{ name, sample string }{
	{"/css", "/main.css"}, {"/styles", "/main.css"}, {"/stylesheets", "/main.css"},
	{"/js", "/main.js"}, {"/javascript", "/main.js"}, {"/javascripts", "/main.js"},
	{"/wp-content/themes", "/theme/style.css"},
}

// assetParents are the folders under which those are the whole site's.
var assetParents = []string{"", "/*", "*", "/assets", "/static", "/wp-includes"}

// Googlebot stands for the search engines that draw pages.
func assetsBlocked(f *File) {
	token := f.speakerFor(googlebot)
	if f.blocks(token) {
		return
	}
	groups := f.groupsOf(token)
	var policy *pattern.Set
	budget := pattern.NewBudget(matchingSteps)
	for _, group := range groups {
		span := f.Groups[group].Rules
		for i := span.Start; i < span.End; i++ {
			r := &f.Rules[i]
			sample := sampleAsset(r.Value)
			if sample == "" || r.Allow {
				continue
			}
			if policy == nil {
				policy = f.Merge(groups)
			}
			winner := decide(policy, sample, budget)
			if budget.Spent() {
				return
			}
			if winner.Rule == i {
				f.report(int(r.Line), "This blocks files such as "+quote(sample)+", which search engines need to draw a page. Allow style sheets and scripts.")
			}
		}
	}
}

// sampleAsset gives the path of a style sheet or script that a pattern aims
// at, if it aims at all of a site's.
func sampleAsset(value string) string {
	for value != "" && (value[len(value)-1] == '/' || value[len(value)-1] == '*' || value[len(value)-1] == '$') {
		value = value[:len(value)-1]
	}
	if value == "" || lower(value[len(value)-1]) != 's' && lower(value[len(value)-1]) != 't' {
		return ""
	}
	switch strings.TrimLeft(value, "/*") {
	case ".css":
		return "/assets/main.css"
	case ".js":
		return "/assets/main.js"
	}
	for _, folder := range assetFolders {
		start := len(value) - len(folder.name)
		if start >= 0 && value[start] == '/' && hasPrefixFold(value[start:], folder.name) && slices.Contains(assetParents, value[:start]) {
			return "/" + strings.TrimLeft(strings.ReplaceAll(value, "*", "assets"), "/") + folder.sample
		}
	}
	return ""
}
