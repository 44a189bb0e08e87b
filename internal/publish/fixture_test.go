package publish_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/robotscensus/robotscensus/internal/pgtest"
	"github.com/robotscensus/robotscensus/pipeline"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openCensus(t *testing.T) *pipeline.Census {
	census, err := pipeline.Open(t.Context(), pipeline.Config{DatabaseURL: pgtest.Migrated(t)})
	check(t, err)
	t.Cleanup(func() { check(t, census.Close()) })
	return census
}

// addCrawl imports these bodies, by origin, as a crawl of a month of 2025.
func addCrawl(t *testing.T, census *pipeline.Census, name string, month time.Month, bodies map[string]string) {
	t.Helper()
	var rows []byte
	for origin, body := range bodies {
		row, err := json.Marshal(map[string]string{"url": origin + "/robots.txt", "body": body})
		check(t, err)
		rows = append(append(rows, row...), '\n')
	}
	_, err := census.Import(t.Context(), []string{writeFile(t, "answers.jsonl", string(rows))}, pipeline.ImportOptions{Name: name, Date: time.Date(2025, month, 1, 0, 0, 0, 0, time.UTC)})
	check(t, err)
}

// writeFile puts a file in a folder whose name no site may tell.
func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), "private-folder", name)
	check(t, os.Mkdir(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// folder is the content of each file of a site, by its path.
type folder map[string]string

func publish(t *testing.T, census *pipeline.Census, options pipeline.PublishOptions, crawls ...string) folder {
	t.Helper()
	_, err := census.Publish(t.Context(), crawls, options)
	check(t, err)
	files := folder{}
	check(t, fs.WalkDir(os.DirFS(options.Out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(options.Out, name))
		files[name] = string(content)
		return err
	}))
	return files
}

// elements gives those of a page.
func (f folder) elements(t *testing.T, name string) (elements []*html.Node) {
	page, err := html.Parse(strings.NewReader(f[name]))
	check(t, err)
	for node := range page.Descendants() {
		if node.Type == html.ElementNode {
			elements = append(elements, node)
		}
	}
	return elements
}

func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(element *html.Node) (text string) {
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		}
	}
	return text
}

func (f folder) wantIn(t *testing.T, name string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(f[name], part) {
			t.Errorf("%s lacks %q:\n%.2000s", name, part, f[name])
		}
	}
}

func (f folder) wantNowhere(t *testing.T, parts ...string) {
	t.Helper()
	for name, content := range f {
		for _, part := range parts {
			if strings.Contains(name+content, part) {
				t.Errorf("%s holds %q", name, part)
			}
		}
	}
}
