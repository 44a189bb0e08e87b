package explorer

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"
)

// inputField is one control of a form: what was typed in it, and what is wrong with that.
type inputField struct {
	Name, Value, Error string
}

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

// crawlerNames takes names parted by commas, semicolons or spaces, each once.
func (f inputField) crawlerNames() []string {
	if strings.Contains(f.Value, "(") { // a whole User-Agent header, whose commas part nothing
		return f.lines()
	}
	seen := map[string]bool{}
	names := strings.FieldsFunc(f.Value, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	return slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[strings.ToLower(name)]
		seen[strings.ToLower(name)] = true
		return repeated
	})
}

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
