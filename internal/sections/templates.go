package sections

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/robotscensus/robotscensus/internal/query"
	"github.com/robotscensus/robotscensus/reports"
)

func init() {
	register(section{
		place: 90, title: titled("Templates and generators"), needs: "files", write: (*writer).showTemplates,
		figures: func(s scope) []query.Figure {
			return []query.Figure{s.concentration(), s.templates(), s.generators(), s.countedOnce()}
		},
	})
}

// templates lists the largest families of files with one template.
func (s scope) templates() query.Figure {
	f := query.Figure{
		Name: "templates", Source: s.Origins().Profiles("template"), Join: ", " + query.StanceTowards(s.Asked[0]),
		Where: isFile, Having: "sum(origins) > 1", Limit: 10,
		Columns: []query.Column{
			query.Key("template", "Template", "template"), query.Origins("n", "Files").Of("files"), filesTotal(),
			query.Value("rules", "Rules", "coalesce(max("+amount("rules")+"), 0)"),
			query.Value("stance", "Stance towards "+s.Asked[0].Name, "min(stance)"),
			marksOfMost(isFile),
		},
	}
	if !s.NoExamples {
		f.Columns = append(f.Columns, query.Value("example", "Example", "min(origin)"))
	}
	return f.LargestFirst("n")
}

// marksOfMost names the generators whose marks are on more than half of a template's files, which
// are those of the row that meet a condition. Files of one template can differ in their comments.
func marksOfMost(condition string) query.Column {
	return query.Value("marks", "Most bear the marks of", fmt.Sprintf(`(SELECT string_agg(mark, ', ' ORDER BY mark) FROM (
         SELECT mark FROM unnest(array_agg(generators::text) FILTER (WHERE %s), array_agg(origins) FILTER (WHERE %[1]s)) AS alike (marks, files), unnest(marks::text[]) AS mark
         GROUP BY 1 HAVING 2 * sum(files) > sum(origins) FILTER (WHERE %[1]s)) most)`, condition))
}

var generatorKey = query.Key("generator", "Generator", "generator").Formatted(func(id string) string { return cmp.Or(GeneratorName(id), "none known") })

// generators counts the files that bear each generator's marks.
func (s scope) generators() query.Figure {
	f := query.Figure{
		Name: "generators", Source: s.withHeadlines(s.Origins().Profiles()), Join: ", unnest(generators) AS generator",
		Columns: []query.Column{generatorKey, query.Origins("n", "Files").Of("files"), filesTotal()},
	}
	for _, name := range []string{blocksTraining, hasDeadRule, hasDefect} {
		f.Columns = append(f.Columns, query.Origins(name, "Of those, "+lowerFirst(s.headlineNamed(name).label), name).Of("n"))
	}
	return f.LargestFirst("n")
}

// countedOnce counts each headline over files, over final URLs and over templates. The
// first origin stands for all that share one, so its weight would mean nothing.
func (s scope) countedOnce() query.Figure {
	f := query.Figure{
		Name: "counted-once", Source: s.withHeadlines(s.ForDeduplication().Profiles("first_of_url", "first_of_template")),
		Join: s.eachHeadline(), Where: isFile + " AND holds IS NOT NULL", Having: "bool_or(holds)", OrderBy: "min(place)",
		Columns: []query.Column{
			s.headlineKey("Files that"), query.Origins("files", "Every file", "holds").Of("of_files"), query.Total("of_files", ""),
			query.Origins("urls", "Once for each final URL", "holds", "first_of_url").Of("of_urls"), query.Total("of_urls", "first_of_url"),
			query.Origins("templates", "Once for each template", "holds", "first_of_template").Of("of_templates"), query.Total("of_templates", "first_of_template"),
		},
	}
	if s.OnlyBodies() { // and so no redirects
		f.Columns = slices.Delete(f.Columns, 3, 5)
	}
	return f
}

func (w *writer) showTemplates() {
	w.Add(sentences(
		say("One platform can write the file of thousands of sites. Files have the same **template** if they are the same once hosts, comments, spacing and the case of keys and tokens are set aside."),
		say("A **generator** is known by its marks: a comment or a set of rules that it writes. Marks show where text came from, not what runs the site today.")))
	words := wording{
		"figure":   func(name string) reports.Text { return say("{}", w.headlineNamed(name).label) },
		"template": asCode, "source": asCode, "stance": asWords, "marks": asGenerators, "generator": asGenerators, "example": site,
	}
	if w.has(w.templates()) {
		w.Add(reports.Subheading("The largest templates"))
		w.show(w.templates(), words)
	} else {
		w.Add(say("No two files share a template."))
	}
	if w.has(w.generators()) {
		w.Add(reports.Subheading("Generators"), say("A file can bear the marks of several."))
		w.show(w.generators(), words)
	}
	if w.has(w.concentration()) {
		w.Add(reports.Subheading("Figures that rest on one source"),
			say("Each of these templates, generators and registrable domains gives more than a quarter of a figure. Its origins have at least twice the odds of the others, and the figure is lower by over a tenth without them. Sources can overlap. The figure without a source leaves its origins out of the total too."))
		w.show(w.concentration(), words)
	}
	if w.has(w.countedOnce()) {
		about := say("Here each figure is counted among files only, and then as if all files with one template were one.")
		if !w.OnlyBodies() {
			about = sentences(about, say("Origins that redirect to one URL share a file too."))
		}
		if w.Crawl.Sample.Partial() {
			about = sentences(about, say("This table describes the sample alone, and is no estimate: the whole list has more copies of each file."))
		} else if w.Weighted() {
			about = sentences(about, say("This table alone has no weights, since one origin stands for many in it."))
		}
		w.Add(reports.Subheading("The main figures, with copies counted once"), about)
		w.show(w.countedOnce(), words)
	}
}
