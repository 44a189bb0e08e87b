package explorer

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/robotscensus/robotscensus/internal/capture"
	"github.com/robotscensus/robotscensus/internal/inspect"
	"github.com/robotscensus/robotscensus/internal/plaintext"
)

const (
	maxFileBytes  = capture.MaxBodyBytes
	byteOrderMark = "\uFEFF"
)

var (
	errFileTooLarge = errors.New("the file is over the limit of 1 MiB; crawlers read only its first 500 KiB")
	toLineFeeds     = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// fileField is a robots.txt in a form. A text box changes line ends and cannot hold
// all bytes, so the file travels beside it in base64, and counts until the text is edited.
type fileField struct {
	inputField        // the text box
	FileName   string // of an upload, or where the file came from; empty for typed text
	body       []byte
}

func fileFieldOf(name string, body []byte) fileField {
	return fileField{inputField{Name: "robots", Value: editableText(body)}, plaintext.Clip(name), body}
}

// readFileField takes an upload, or else the text box.
func readFileField(r *http.Request) fileField {
	original, damage := base64.StdEncoding.DecodeString(r.Form.Get("original"))
	f := fileFieldOf(r.Form.Get("name"), original)
	if typed := toLineFeeds.Replace(r.Form.Get("robots")); r.Form.Has("robots") && typed != f.Value {
		f = fileFieldOf("", writtenLike(original, typed))
	} else if damage != nil {
		f = fileFieldOf("", nil)
		f.refuse(errors.New("the file did not come back whole from the browser; upload it again"))
	}
	if upload, header, err := r.FormFile("upload"); err == nil {
		defer upload.Close()
		uploaded := readUpload(header.Filename, upload)
		if uploaded.Error == "" {
			return uploaded
		}
		f.Error = uploaded.Error // the text that it was to replace stays
	}
	if len(f.body) > maxFileBytes {
		f.refuse(errFileTooLarge)
	}
	return f
}

func readUpload(name string, upload io.Reader) (f fileField) {
	body, err := io.ReadAll(upload)
	if err != nil || len(body) > maxFileBytes {
		f.refuse(cmp.Or(err, errFileTooLarge))
	} else if _, err := inspect.NewSource(name, body); err != nil {
		f.refuse(err)
	} else {
		f = fileFieldOf(name, body)
	}
	return f
}

// editableText is what the text box shows of a file: nothing, if the box would change more than its line ends.
func editableText(body []byte) string {
	text := toLineFeeds.Replace(strings.TrimPrefix(string(body), byteOrderMark))
	if plain := strings.NewReplacer("\n", "", "\t", "").Replace(text); plaintext.Printable(plain) != plain {
		return ""
	}
	return text
}

// writtenLike gives edited text the byte order mark and the first line end of the file that it was.
func writtenLike(original []byte, text string) []byte {
	if text == "" || editableText(original) == "" {
		return []byte(text)
	}
	if at := bytes.IndexAny(original, "\r\n"); at >= 0 && bytes.HasPrefix(original[at:], []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	} else if at >= 0 {
		text = strings.ReplaceAll(text, "\n", string(original[at]))
	}
	if bytes.HasPrefix(original, []byte(byteOrderMark)) {
		text = byteOrderMark + strings.TrimPrefix(text, byteOrderMark)
	}
	return []byte(text)
}

// Given reports whether there is a file, even an empty one.
func (f fileField) Given() bool { return f.FileName != "" || len(f.body) > 0 }

// Uneditable reports whether there is a file that the text box cannot show.
func (f fileField) Uneditable() bool { return len(f.body) > 0 && f.Value == "" }

// Original is the file in base64. One over the limit is left out, so that the form can be sent again.
func (f fileField) Original() string {
	if len(f.body) > maxFileBytes {
		return ""
	}
	return base64.StdEncoding.EncodeToString(f.body)
}

// MaxBytes lets the page's script refuse a file before it is sent.
func (fileField) MaxBytes() int { return maxFileBytes }

// source is nil if there is no file, or the field has an error.
func (f *fileField) source() *inspect.Source {
	if !f.Given() || f.Error != "" {
		return nil
	}
	s, err := inspect.NewSource(cmp.Or(f.FileName, "the file"), f.body)
	if err != nil {
		f.refuse(err)
	}
	return s
}

// sendRobotsFile gives bytes to save, which no browser may take for a page.
func sendRobotsFile(w http.ResponseWriter, body []byte) error {
	w.Header().Set("Content-Type", "text/plain")
	w.Header().Set("Content-Disposition", `attachment; filename="robots.txt"`)
	_, _ = w.Write(body) // a reader who has left needs no message
	return nil
}
