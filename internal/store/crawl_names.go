package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"
	"unicode/utf8"
)

// DatedName is a default name, such as crawl-2025-01-31.
func DatedName(prefix string) string { return prefix + "-" + time.Now().UTC().Format(time.DateOnly) }

// A name is also a folder of reports and a word in a shell command.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]*$`)

// CheckSpelling refuses what cannot name a crawl or a schedule.
func CheckSpelling(what, name string) error {
	if !validName.MatchString(name) || utf8.RuneCountInString(name) > 100 {
		return fmt.Errorf("%q cannot name a %s: use up to 100 letters, digits, dots, dashes and underscores, starting with a letter or digit", name, what)
	}
	return nil
}

// CheckName refuses a bad or taken name before any list is read. The empty name asks for a default.
func (s *Store) CheckName(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	if err := CheckSpelling("crawl", name); err != nil {
		return err
	}
	crawl, err := s.Crawl(ctx, name)
	switch {
	case errors.Is(err, ErrNoCrawl):
		return nil
	case err == nil && crawl.Finished():
		return NameTaken(name)
	}
	return err
}

// NameTaken is the error for the name of a finished crawl.
func NameTaken(name string) error {
	return fmt.Errorf("%w: there is a crawl named %q; choose another --name, or run `crawl remove %s`", ErrNameTaken, name, name)
}
