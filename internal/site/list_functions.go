package site

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/robotscensus/robotscensus/engine"
	"github.com/robotscensus/robotscensus/internal/history"
	"github.com/robotscensus/robotscensus/internal/measure"
	"github.com/robotscensus/robotscensus/internal/plaintext"
	"github.com/robotscensus/robotscensus/internal/sections"
)

// listFunctions word the cells of lists.
var listFunctions = template.FuncMap{
	"outcomeName":   func(outcome string) string { return cmp.Or(measure.ByID("outcome:"+outcome).Label, outcome) },
	"siteName":      func(origin string) string { return plaintext.Printable(strings.TrimPrefix(origin, "https://")) },
	"tellsPolicy":   func(outcome string) bool { return history.Answer{Outcome: outcome}.TellsPolicy() },
	"generatorName": sections.GeneratorName,
	"percent":       func(part, whole int64) string { return plaintext.Percent(float64(part), float64(whole)) },
	"listedStance":  listedStanceOf,
}

type listedStance struct{ Class, Name, Via string }

// listedStanceOf gives nil for a site that has no stance.
func listedStanceOf(stance, via *string) *listedStance {
	if stance == nil {
		return nil
	}
	how := map[string]string{"named": "by name", "wildcard": "through *", "fallback": "through its fallback"}[*via]
	return &listedStance{*stance, sections.StanceName(engine.Stance(*stance)), how}
}
