package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/pipeline/internal/figures"
	"github.com/robotscensus/robotscensus/reports"
)

// concentration tells of each source of more than a quarter of a headline, and gives the figure without it.
func (w *writer) concentration(headline string) (text reports.Text) {
	rows := slices.DeleteFunc(slices.Clone(w.table(w.Concentration()).Rows), func(row figures.Row) bool { return row.Text("figure") != headline })
	var told []figures.Row
	those := "those"
	for _, row := range rows {
		if !slices.ContainsFunc(told, func(earlier figures.Row) bool { return repeats(row, earlier) }) && row.N("whole") > 1 {
			text = sentences(text, w.sourceSentence(row, those))
			told, those = append(told, row), "the same"
		}
	}
	return text
}

// repeats reports whether a source is, to all appearances, an earlier and larger one by another name.
func repeats(row, earlier figures.Row) bool {
	sameKind := row.Text("kind") == earlier.Text("kind")
	return !sameKind && row.N("given") == earlier.N("given") ||
		earlier.Text("kind") == "generator" && row.Text("marks") == earlier.Text("source")
}

func (w *writer) sourceSentence(row figures.Row, those string) reports.Text {
	given := row.Share("given")
	var source reports.Text
	switch row.Text("kind") {
	case "generator":
		source = say("bear the marks of {}", GeneratorName(row.Text("source")))
	case "domain":
		source = say("are under one domain")
		if !w.NoExamples {
			source = say("{}, `{}`", source, row.Text("source"))
		}
	default:
		source = say("share one template of {}", count(row.N("rules"), "rules"))
		if row.N("rules") == 0 {
			source = say("share one template with no rules")
		}
		if !w.NoExamples {
			source = say("{}, that of {}", source, site(row.Text("example")))
		}
	}
	subject := say("{} of {} {}", given.Count(), those, given.Whole())
	if given.Weighted {
		subject = say("{}{}", subject, inBrackets(given))
	}
	switch {
	case given.N == 1 && row.Text("kind") == "domain":
		subject = say("One of {} {}", those, given.Whole())
		if !w.NoExamples {
			subject = say("{}, {},", subject, site(row.Text("example")))
		}
		source = say("has {} of their weight", given.Percent())
	case given.N == given.Total:
		subject = say("{}", agree(given.N-1, "Both", "They all"))
	}
	if rest := row.Share("rest"); rest.Total > 0 {
		return say("{} {}; without that {} the figure is {}.", subject, source, row.Text("kind"), rest)
	}
	return say("{} {}.", subject, source)
}

var generatorNames = map[string]string{
	"civicplus": "CivicPlus", "cloudflare": "Cloudflare's managed text", "dnn": "DNN", "hubspot": "HubSpot",
	"mediawiki": "MediaWiki", "typo3": "TYPO3", "prestashop": "PrestaShop", "wordpress": "WordPress",
}

// GeneratorName is a generator as its makers write it.
func GeneratorName(id string) string {
	if id == "" {
		return ""
	}
	return cmp.Or(generatorNames[id], strings.ToUpper(id[:1])+id[1:])
}

func asGenerator(id string) reports.Text { return say("{}", GeneratorName(id)) }
