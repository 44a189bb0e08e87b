package pipeline_test

import (
	"testing"

	"github.com/robotscensus/robotscensus/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
