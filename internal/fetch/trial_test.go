package fetch

import (
	"math/rand/v2"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// askAddress takes origins through the turns of one address on a fake clock, and asks a refused one until its refusals are proof.
func askAddress(origins, workers int, latency, retryAfter time.Duration, answers func(origin int) bool) (lost, mostAtOnce int) {
	f := &Fetcher{
		tick: time.Second, timeout: capture.DefaultTimeout, longestWait: longestRetryAfter * time.Second,
		turns:   turns{tick: time.Second, queues: map[place]*queue{}},
		waiting: waitingJobs{jobs: map[*run]map[*job]struct{}{}},
	}
	f.ShareAddresses(workers)
	address := netip.MustParseAddrPort("11.0.0.1:80")
	var mu sync.Mutex
	var connected int
	var all sync.WaitGroup
	for origin := range origins {
		all.Go(func() {
			j := &job{run: &run{Fetcher: f, resumed: jobQueue{filled: make(chan struct{}, 1)}}}
			// Seeded waits, which do not end at the same instant, make every run the same.
			jitter := rand.New(rand.NewPCG(3, uint64(origin)))
			time.Sleep(time.Duration(origin))
			for {
				j.attempts++
				began := time.Now()
				t := &turn{job: j, peer: address, places: []place{{address: address.Addr()}}}
				if !f.turns.take(t) {
					<-j.run.resumed.filled
				}
				mu.Lock()
				connected++
				mostAtOnce = max(mostAtOnce, connected)
				answered := answers(origin)
				mu.Unlock()
				time.Sleep(latency + time.Duration(jitter.IntN(1e5)))
				end := hopEnd{status: 200}
				if !answered {
					end = hopEnd{status: 429, fault: &fault{cause: "throttled", retryAfter: retryAfter}}
				}
				mu.Lock()
				connected--
				mu.Unlock()
				f.turns.note(t, end)
				if f.turns.release(t); answered {
					return
				}
				j.request = &request{fault: end.fault, began: began, ended: time.Now()}
				if _, proved := j.weigh(); proved {
					break
				}
				backoff := f.retryDelay() << min(j.attempts-1, 4)
				time.Sleep(max(retryAfter, backoff) + time.Duration(jitter.Int64N(int64(backoff/2))))
			}
			mu.Lock()
			defer mu.Unlock()
			lost++
		})
	}
	all.Wait()
	return lost, mostAtOnce
}

func TestSlowingIsBounded(t *testing.T) {
	t.Parallel()
	const origins, latency = 3000, 100 * time.Millisecond
	atRandom := func(percent int) func(int) bool {
		source := rand.New(rand.NewPCG(1, 2))
		return func(int) bool { return source.IntN(100) >= percent }
	}
	forGood := func(percent int) func(int) bool {
		return func(origin int) bool { return origin*37%100 >= percent }
	}
	for name, refusing := range map[string]func(int) func(int) bool{"answers": atRandom, "hosts": forGood} {
		for _, percent := range []int{5, 20, 60, 98, 100} {
			for _, retryAfter := range []time.Duration{0, 20 * time.Second} {
				synctest.Test(t, func(t *testing.T) {
					began, requests, answers := time.Now(), 0, refusing(percent)
					askAddress(origins, 1, latency, retryAfter, func(origin int) bool { requests++; return answers(origin) })
					atFullPace := time.Duration(requests) * latency / maxConnections
					if took := time.Since(began); took > 3*atFullPace+10*time.Minute {
						t.Errorf("refusing %d%% of %s with Retry-After %s took %s, against %s at full pace", percent, name, retryAfter, took, atFullPace)
					}
				})
			}
		}
	}
}

func TestTrialsCostATrueLimitFewSites(t *testing.T) {
	t.Parallel()
	const origins = 1000
	// Each allows so many requests in a period.
	bucket := func(n int, period time.Duration) func(int) bool {
		limiter := rate.NewLimiter(rate.Every(period/time.Duration(n)), n)
		return func(int) bool { return limiter.Allow() }
	}
	window := func(n int, period time.Duration) func(int) bool {
		used := map[time.Time]int{}
		return func(int) bool {
			start := time.Now().Truncate(period)
			used[start]++
			return used[start] <= n
		}
	}
	for name, limit := range map[string]func(int, time.Duration) func(int) bool{"bucket": bucket, "window": window} {
		for _, allowed := range []struct {
			n      int
			period time.Duration
		}{{20, time.Second}, {5, time.Second}, {1, time.Second}, {1, 4 * time.Second}, {50, 10 * time.Second}, {100, time.Minute}} {
			for _, latency := range []time.Duration{time.Millisecond, 500 * time.Millisecond} {
				for _, retryAfter := range []time.Duration{0, allowed.period} {
					synctest.Test(t, func(t *testing.T) {
						lost, _ := askAddress(origins, 1, latency, retryAfter, limit(allowed.n, allowed.period))
						if lost*100 >= origins {
							t.Errorf("a %s of %d in %s, at a latency of %s with Retry-After %s, cost %d of %d sites", name, allowed.n, allowed.period, latency, retryAfter, lost, origins)
						}
					})
				}
			}
		}
	}
}

func TestHostsThatAlwaysRefuseDoNotHideATrueLimit(t *testing.T) {
	t.Parallel()
	const origins = 1000
	order := rand.New(rand.NewPCG(1, 2)).Perm(origins)
	for perSecond, longest := range map[int]time.Duration{3: 25 * time.Minute, 20: 10 * time.Minute} {
		for _, refusing := range []int{50, 200, 600} {
			for _, counted := range []bool{false, true} { // whether requests to those hosts use up the limit
				for _, retryAfter := range []time.Duration{0, 20 * time.Second} {
					synctest.Test(t, func(t *testing.T) {
						began, limiter := time.Now(), rate.NewLimiter(rate.Limit(perSecond), perSecond)
						lost, _ := askAddress(origins, 1, 100*time.Millisecond, retryAfter, func(origin int) bool {
							sound := order[origin] >= refusing
							return (sound || counted) && limiter.Allow() && sound
						})
						if took := time.Since(began); (lost-refusing)*100 >= origins-refusing || took > longest {
							t.Errorf("%d a second, %d refusing hosts (counted: %t), Retry-After %s: lost %d sound sites in %s",
								perSecond, refusing, counted, retryAfter, lost-refusing, took)
						}
					})
				}
			}
		}
	}
}

func TestWorkersShareAnAddress(t *testing.T) {
	for workers, want := range map[int]int{0: 4, 1: 4, 2: 2, 3: 1, 9: 1} {
		synctest.Test(t, func(t *testing.T) {
			if _, got := askAddress(20, workers, time.Second, 0, func(int) bool { return true }); got != want {
				t.Errorf("one of %d workers opened %d connections, want %d", workers, got, want)
			}
		})
	}
}

func TestWorkersShareASlowedPace(t *testing.T) {
	address := place{address: netip.MustParseAddr("11.0.0.1")}
	f := &Fetcher{turns: turns{queues: map[place]*queue{address: {throttle: throttle{interval: time.Second}}}}}
	f.ShareAddresses(3)
	first := &turn{places: []place{address}}
	f.turns.enter(first)
	if gap := f.turns.throttleAt(address).next.Sub(first.granted); gap != 3*time.Second {
		t.Errorf("one of 3 workers waits %s for an address that takes one request a second", gap)
	}
}
