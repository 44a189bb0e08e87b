package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotscensus/robotscensus/bench/internal/corpus"
	"github.com/robotscensus/robotscensus/engine"
)

const site = "https://example.com"

type question struct{ body, agent, url string }

// questionsIn reads the questions of the data folder, and makes one of each example that Audit finds in its corpora.
func questionsIn(data string) (recorded []question, examples map[engine.Dialect][]question, err error) {
	corpora, _ := filepath.Glob(filepath.Join(data, "corpora", "*.tar.gz"))
	lists, _ := filepath.Glob(filepath.Join(data, "libraries", "*.jsonl.gz"))
	if len(corpora) == 0 || len(lists) == 0 {
		return nil, nil, fmt.Errorf("%q lacks corpora/ or libraries/", data)
	}
	popular, distinct := map[string][]byte{}, map[string]bool{}
	for _, name := range corpora {
		files, err := corpus.Read(name)
		if err != nil {
			return nil, nil, err
		}
		for _, f := range files {
			if distinct[string(f.Body)] = true; filepath.Base(name) == "popular-2019.tar.gz" {
				popular[f.Host] = f.Body
			}
		}
	}
	for _, name := range lists {
		if recorded, err = appendRecorded(recorded, name, popular); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	examples = map[engine.Dialect][]question{}
	for _, body := range slices.Sorted(maps.Keys(distinct)) {
		for _, e := range engine.Audit([]byte(body)).LibraryDisagreements {
			examples[e.Dialect] = append(examples[e.Dialect], question{body, e.Agent, site + e.Path})
		}
	}
	return recorded, examples, nil
}

func appendRecorded(questions []question, name string, bodies map[string][]byte) ([]question, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct {
			Body       []byte `json:"robots_b64"`
			Host       string `json:"robots_file"`
			Agent, URL string
		}
		if err := lines.Decode(&line); err != nil {
			return nil, err
		}
		if line.Host != "" {
			line.Body = bodies[path.Base(line.Host)]
		}
		questions = append(questions, question{string(line.Body), line.Agent, line.URL})
	}
	return questions, nil
}

var (
	names  = strings.Split("*|*|*|a|bot|Bot|abot|abot/1|a bot|bot*|*/1|", "|")
	pieces = strings.Split("/ / / a a b * * $ ? = & ; : . .. % %2F %2a %24 %25 %3F %3d %7e ~ é %C3%A9 %E9 [ \\ ' index.html robots.txt", " ")
	others = strings.Split("||# c| |Crawl-delay: 1|Request-rate: 1/5|Crawl-delay:|Sitemap: /s|Foo: bar|: x|junk|disallow /a|Disalow: /b|user agent: bot|sitemap /s", "|")
	ends   = strings.Split("\n|\n|\n|\n|\n|\n|\n|\n|\n|\n|\r\n|\r|\v|\u00a0\n", "|")
)

// randomQuestions makes up the same small, awkward files every time.
func randomQuestions(files int) (questions []question) {
	random := rand.New(rand.NewPCG(9309, 1))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range files {
		body, values := pick([]string{"", "", "", "", "", "\uFEFF"})+"User-agent: "+pick(names)+"\n", []string{""}
		for range 1 + random.IntN(5) {
			switch random.IntN(5) {
			case 0:
				body += "User-agent: " + pick(names)
			case 1:
				body += pick(others)
			default:
				value := pick([]string{"/", "/", "/", ""})
				for range random.IntN(5) {
					value += pick(pieces)
				}
				body, values = body+pick([]string{"Allow: ", "Disallow: ", "Disallow: "})+value, append(values, value)
			}
			body += pick(ends)
		}
		for range 6 {
			asked := strings.NewReplacer("*", pick([]string{"", "a", "*"}), "$", pick([]string{"", "", "$"})).Replace(pick(values))
			asked = "/" + strings.TrimPrefix(asked, "/") + pick([]string{"", "", "", pick(pieces), "#", "#a"})
			questions = append(questions, question{body, pick([]string{"abot", "Bot", "a", "other", "ABot/2", "*"}), site + asked})
		}
	}
	return questions
}
