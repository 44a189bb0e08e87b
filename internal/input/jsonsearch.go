package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/robotscensus/robotscensus/internal/origin"
)

// maxWrapping is how deep in objects an array of rows is looked for.
const maxWrapping = 8

// visitArray visits the document if it is an array, and else its one array of hosts.
func (d *jsonDocument) visitArray(f *File, o Options, visit func(*Table) error) error {
	s := arraySearch{jsonDocument: d, file: f, options: o, visit: visit,
		passed: fmt.Errorf("%w: the JSON object holds no array of hosts; if a field holds a host, name it with --column", ErrNoHosts)}
	if _, err := s.value("", 0); err != nil {
		return err
	}
	if err := d.end(); err != nil || s.found {
		return err
	}
	return s.passed
}

type arraySearch struct {
	*jsonDocument
	file    *File
	options Options
	visit   func(*Table) error
	found   bool
	key     string // of the array that was read
	passed  error  // why nothing else would do
}

// value reads the value at path, and gives it if it is a string.
func (s *arraySearch) value(path string, depth int) (string, error) {
	if depth > maxWrapping {
		return "", s.advance(s.Decode(new(json.RawMessage)))
	}
	token, err := s.token()
	switch token {
	case json.Delim('['):
		err = s.array(lastPart(path), depth > 0)
	case json.Delim('{'):
		err = s.object(path, depth)
	default:
		text, _ := token.(string)
		return text, err
	}
	if err == nil {
		_, err = s.token()
	}
	return "", err
}

func (s *arraySearch) object(path string, depth int) error {
	foundBefore, hostField := s.found, ""
	for s.More() {
		token, err := s.token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		field := strings.TrimPrefix(path+"."+key, ".")
		text, err := s.value(field, depth+1)
		if err != nil {
			return err
		}
		if slices.Contains(domainNames, fold(key)) && origin.IsHost(text) {
			hostField = field
		}
		if hostField != "" && s.found && !foundBefore && s.options.Column == "" {
			return fieldOrArray(hostField, s.key)
		}
	}
	return nil
}

func (s *arraySearch) array(key string, wrapped bool) error {
	t := s.file.newTable(s.options, JSON)
	t.next = func(r *Row) error { return s.nextRow(t, r) }
	if isName(key, t.options.Column) {
		t.options.Column = ""
	}
	if err := t.readSample(); err != nil {
		return err
	}
	switch err := t.holdsHosts(); {
	case wrapped && err != nil:
		if !errors.Is(err, ErrEmpty) {
			s.passed = err
		}
	case s.found:
		return fmt.Errorf("the list is ambiguous: the arrays %s and %s both hold hosts; choose one with --column", origin.Quote(s.key), origin.Quote(key))
	default:
		s.found, s.key = true, key
		if err := s.visit(t); err != nil {
			return err
		}
	}
	for s.More() {
		if err := s.advance(s.Decode(new(json.RawMessage))); err != nil {
			return err
		}
	}
	return nil
}

// isLoneRow judges a lone object by where its hosts are: in fields of its own, or in arrays.
func isLoneRow(object, column string) (bool, error) {
	var own, listed []string // the names of the values that are hosts
	array, flagged, table, hasURL := "", false, false, false
	gjson.Parse(object).ForEach(func(name, value gjson.Result) bool {
		flatten(name.Str, 1, value, func(key string, leaf gjson.Result) {
			hasURL = hasURL || slices.Contains(URLNames(), fold(key)) && (value.IsObject() || leaf.Type == gjson.Null || leaf.Raw == `""`)
			switch {
			case !origin.IsHost(leaf.Str):
			case isName(key, column):
				flagged = true
			case value.Type == gjson.String:
				own = append(own, key)
			case value.IsArray() || gjson.Get(object, key).Type != gjson.String:
				listed, array = append(listed, key), name.Str
				table = table || value.Get("0").IsArray()
			}
		})
		return true
	})
	if flagged || column != "" || listed == nil {
		return flagged || listed == nil && (own != nil || hasURL), nil
	}
	called := func(keys []string, names ...[]string) string {
		all := slices.Concat(names...)
		if i := slices.IndexFunc(keys, func(key string) bool { return slices.Contains(all, fold(lastPart(key))) }); i >= 0 {
			return keys[i]
		}
		return ""
	}
	sites := []string{"site", "sites", "website", "websites"}
	switch host, url := called(own, domainNames), called(own, hostNames, siteNames); {
	case host != "" && called(listed, domainNames, sites) != "":
		return false, fieldOrArray(host, array)
	case host != "":
		return true, nil
	case url != "" && called(listed, hostNames, sites) == "":
		return false, fieldOrArray(url, array)
	case table: // an array of rows is no field
		return false, nil
	case url != "": // in {"url": ..., "sites": [...]} the URL only says where the list came from
		return slices.ContainsFunc(listed, func(key string) bool { return slices.Contains(domainNames, fold(key)) }), nil
	}
	return slices.ContainsFunc(listed, func(key string) bool { return slices.Contains(hostNames, fold(key)) }), nil
}

func lastPart(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func fieldOrArray(field, array string) error {
	return fmt.Errorf("the list is ambiguous: the field %s and the array %s both hold hosts; choose one with --column", origin.Quote(field), origin.Quote(array))
}
