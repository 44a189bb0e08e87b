package figures

import (
	"reflect"
	"testing"

	"github.com/robotscensus/robotscensus/engine"
)

func TestANewMeasureGetsATable(t *testing.T) {
	all := append(engine.Measures(), engine.Measure{ID: "new_files", Unit: "files"}, engine.Measure{ID: "new_rules", Unit: "rules"})
	want := []MeasureSet{{Name: "other-files", IDs: []string{"new_files"}}, {Name: "other-amounts", IDs: []string{"new_rules"}}}
	if got := otherSets(all, append(OtherMeasures(), wordedSets...)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
