package input

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// An area is a rectangle of cells that are merged, or that share a link. Rows count from 1, columns from 0.
type area struct {
	top, left, bottom, right int
	text                     string // the link's address, or the merged value once its row is read
}

// sheetAreas is what a sheet says of its cells besides their values. excelize
// offers it only cell by cell, in time that grows with the square of the links.
type sheetAreas struct{ merged, links []area }

var (
	webAddress = regexp.MustCompile(`(?i)^https?://`)
	// The first argument must be one string, not an expression.
	linkFormula = regexp.MustCompile(`(?i)^=?\s*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*[,;)]`)
)

// sheetParts gives the path of each sheet in the workbook's zip, by the sheet's name.
func sheetParts(files fs.FS, book *excelize.File) (map[string]string, error) {
	targets, err := relationships(files, "xl/workbook.xml")
	parts := map[string]string{}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		part, absolute := strings.CutPrefix(strings.ReplaceAll(targets[sheet.ID], `\`, "/"), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		parts[sheet.Name] = part
	}
	return parts, err
}

// relationships gives what a part of the workbook refers to, by id.
func relationships(files fs.FS, part string) (map[string]string, error) {
	content, err := fs.ReadFile(files, path.Join(path.Dir(part), "_rels", path.Base(part)+".rels"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var list struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	err = cmp.Or(err, xml.Unmarshal(content, &list))
	targets := map[string]string{}
	for _, r := range list.Relationship {
		targets[r.ID] = r.Target
	}
	return targets, err
}

func readSheetAreas(files fs.FS, part string, book *excelize.File) (s sheetAreas, err error) {
	targets, err := relationships(files, part)
	if err != nil {
		return s, err
	}
	file, err := files.Open(part)
	if err != nil {
		return s, err
	}
	defer file.Close()
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = book.CharsetReader
	for cell := ""; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return s, err
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "c":
			cell = attribute(element, "r")
		case "f":
			var formula string
			if err := decoder.DecodeElement(&formula, &element); err != nil {
				return s, err
			}
			if link := linkFormula.FindStringSubmatch(formula); link != nil {
				s.links = appendArea(s.links, cmp.Or(attribute(element, "ref"), cell), strings.ReplaceAll(link[1], `""`, `"`))
			}
		case "hyperlink":
			if address := targets[attribute(element, "id")]; webAddress.MatchString(address) {
				s.links = appendArea(s.links, attribute(element, "ref"), address)
			}
		case "mergeCell":
			s.merged = appendArea(s.merged, attribute(element, "ref"), "")
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// appendArea takes "B2" or "B2:C5", and passes over what is neither.
func appendArea(areas []area, ref, text string) []area {
	first, last, _ := strings.Cut(ref, ":")
	left, top, err := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
	if err != nil || lastErr != nil {
		return areas
	}
	return append(areas, area{top, left - 1, bottom, right - 1, text})
}

// An areaCursor finds the areas that cross each row, going down a sheet.
type areaCursor struct{ below, crossing []area }

func newAreaCursor(areas []area) *areaCursor {
	return &areaCursor{below: slices.SortedStableFunc(slices.Values(areas), func(a, b area) int { return a.top - b.top })}
}

func (c *areaCursor) at(row int) []area {
	c.crossing = slices.DeleteFunc(c.crossing, func(a area) bool { return a.bottom < row })
	for ; len(c.below) > 0 && c.below[0].top <= row; c.below = c.below[1:] {
		if len(c.crossing) < maxColumns { // more would overlap
			c.crossing = append(c.crossing, c.below[0])
		}
	}
	return c.crossing
}
