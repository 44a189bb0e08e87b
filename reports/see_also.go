package reports

import (
	"fmt"
	"strings"
)

// SeeAlso is a line that leads to parts of another document in the same folder.
type SeeAlso struct {
	Lead     string
	Document string // the name that it is rendered under
	Headings []string
}

// DocumentLink leads to a heading of a document that is shown beside this one.
type DocumentLink struct{ Document, Heading string }

func (l DocumentLink) String() string { return l.Heading }

func (s SeeAlso) markdown(w *strings.Builder) {
	var links []string
	for _, heading := range s.Headings {
		links = append(links, fmt.Sprintf("[%s](%s.md#%s)", markdownText(heading), s.Document, Anchor(heading)))
	}
	fmt.Fprintf(w, "%s: %s.\n", markdownText(s.Lead), strings.Join(links, "; "))
}

func (s SeeAlso) html(w *htmlWriter) {
	var links []string
	for _, heading := range s.Headings {
		href := w.href
		if href == nil {
			href = func(Link) string { return s.Document + ".html#" + Anchor(heading) }
		}
		links = append(links, linkHTML(href, DocumentLink{s.Document, heading}, htmlText(heading)))
	}
	fmt.Fprintf(w, "<p>%s: %s.</p>\n", htmlText(s.Lead), strings.Join(links, "; "))
}
