package export

import (
	"fmt"
	"strings"

	"github.com/robotscensus/robotscensus/internal/store"
)

// distinctNames numbers the repeats of a name, which SQL allows and a JSON
// object or a Parquet file does not. DuckDB ignores case, so this does too.
func distinctNames(columns []store.Column) []string {
	written, given := map[string]bool{}, map[string]bool{}
	for _, column := range columns {
		written[strings.ToLower(column.Name)] = true
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		name := column.Name
		for n := 2; given[strings.ToLower(name)] || name != column.Name && written[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s_%d", column.Name, n)
		}
		names[i], given[strings.ToLower(name)] = name, true
	}
	return names
}
