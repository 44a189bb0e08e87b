package explorer

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
)

// inputField is one control of a form: what was typed in it, and what is wrong with that.
type inputField struct {
	Name, Value, Error string
}

type labelledInput struct {
	inputField
	Label, Hint string
}

// Labelled lets a template give a field its words.
func (f inputField) Labelled(label, hint string) labelledInput { return labelledInput{f, label, hint} }

func inputOf(r *http.Request, name string) inputField {
	return inputField{Name: name, Value: strings.Join(r.Form[name], "\n")}
}

// refuse shows an error beside the field, as a sentence.
func (f *inputField) refuse(err error) { f.Error = asSentence(err.Error()) }

// lines gives those that hold something.
func (f inputField) lines() (lines []string) {
	for line := range strings.Lines(f.Value) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// crawlerName runs to a comma or a line's end, but through the brackets of a User-Agent header.
var crawlerName = regexp.MustCompile(`(\([^)\n]*\)|[^,\n])+`)

// crawlerNames gives each once. A space parts nothing, since some names hold one.
func (f inputField) crawlerNames() (names []string) {
	text, seen := f.Value, map[string]bool{"": true}
	if !strings.Contains(text, "(") { // a header has semicolons of its own
		text = strings.ReplaceAll(text, ";", ",")
	}
	for _, name := range crawlerName.FindAllString(text, -1) {
		if name = strings.TrimSpace(name); !seen[strings.ToLower(name)] {
			seen[strings.ToLower(name)], names = true, append(names, name)
		}
	}
	return names
}

var errWholeHeader = errors.New("robots.txt does not go by a whole User-Agent header; give the crawler's name alone, such as GPTBot")

// isWholeHeader finds what would be taken for the crawler "mozilla".
func isWholeHeader(name string) bool { return strings.HasPrefix(strings.ToLower(name), "mozilla/") }

// parseForm reads the query and a body of either encoding. Nothing goes to disk, since the guard's limit is the same.
func parseForm(r *http.Request) error {
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(maxUploadBytes)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return refusal{http.StatusBadRequest, "The form could not be read. Go back, and send it again."}
	}
	return nil
}

// asSentence ends a message with a full stop, and capitalizes its first word unless that is a name or a URL.
func asSentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); first != "" && strings.TrimFunc(first, func(r rune) bool { return 'a' <= r && r <= 'z' }) == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}
