package reports

import "time"

const (
	day  = 24 * time.Hour
	year = 365 * day
)

// A timeStep is a distance between ticks: a fixed length, or a number of months.
type timeStep struct {
	length time.Duration
	months int
	layout string
}

var timeSteps = func() (steps []timeStep) {
	for _, seconds := range []time.Duration{1, 2, 5, 10, 15, 30} {
		steps = append(steps, timeStep{seconds * time.Second, 0, time.TimeOnly})
	}
	for _, minutes := range []time.Duration{1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720} {
		steps = append(steps, timeStep{minutes * time.Minute, 0, "15:04"})
	}
	for _, days := range []time.Duration{1, 2, 7, 14} {
		steps = append(steps, timeStep{days * day, 0, "2 Jan"})
	}
	for _, months := range []int{1, 2, 3, 6} {
		steps = append(steps, timeStep{time.Duration(months) * year / 12, months, "Jan 2006"})
	}
	for _, years := range []int{1, 2, 5, 10, 25, 100} {
		steps = append(steps, timeStep{time.Duration(years) * year, 12 * years, "2006"})
	}
	return steps
}()

// timeTicks gives about as many round moments as fit, from first to last, and the layout of their labels.
func timeTicks(first, last time.Time, fit int) (ticks []time.Time, layout string) {
	var step timeStep
	for _, step = range timeSteps {
		if last.Sub(first)/time.Duration(fit) <= step.length {
			break
		}
	}
	tick := first.Truncate(step.length)
	if step.months > 0 {
		months := 12*first.Year() + int(first.Month()) - 1
		tick = time.Date(0, time.Month(1+months-months%step.months), 1, 0, 0, 0, 0, time.UTC)
	}
	for !tick.After(last) {
		if !tick.Before(first) {
			ticks = append(ticks, tick)
		}
		if step.months > 0 {
			tick = tick.AddDate(0, step.months, 0)
		} else {
			tick = tick.Add(step.length)
		}
	}
	return ticks, step.layout
}

// momentLayout is precise enough to tell the ends of a period apart.
func momentLayout(first, last time.Time) string {
	if span := last.Sub(first); span > 0 && span < 3*day {
		return time.DateTime + " UTC"
	}
	return time.DateOnly
}
