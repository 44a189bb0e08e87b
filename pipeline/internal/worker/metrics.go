package worker

import (
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/robotscensus/robotscensus/internal/capture"
)

// metrics holds the Prometheus metrics of one worker.
type metrics struct {
	Fetches, Retries, Jobs            *prometheus.CounterVec
	Bodies, Rescued, ScheduledRuns    prometheus.Counter
	Running, Outages, SlowedResolvers prometheus.Gauge
	Waiting                           *prometheus.GaugeVec

	registry *prometheus.Registry
}

// newMetrics returns metrics that stand at 0.
func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: "robotscensus", Name: name, Help: help}
	}
	m := &metrics{
		Fetches:         add.NewCounterVec(counter("fetches_total", "Fetches stored."), []string{"outcome"}),
		Jobs:            add.NewCounterVec(counter("jobs_total", "Jobs ended."), []string{"kind", "result"}),
		Bodies:          add.NewCounter(counter("bodies_analyzed_total", "Bodies newly analyzed.")),
		Rescued:         add.NewCounter(counter("jobs_rescued_total", "Jobs taken back from dead workers.")),
		ScheduledRuns:   add.NewCounter(counter("scheduled_runs_total", "Runs of schedules started.")),
		Running:         add.NewGauge(prometheus.GaugeOpts(counter("jobs_running", "Jobs in progress."))),
		Retries:         add.NewCounterVec(counter("retries_total", "Failures after which an origin was asked again."), []string{"cause"}),
		Waiting:         add.NewGaugeVec(prometheus.GaugeOpts(counter("origins_waiting", "Origins set aside.")), []string{"for"}),
		Outages:         add.NewGauge(prometheus.GaugeOpts(counter("crawls_in_outage", "Crawls whose resolver or network is down."))),
		SlowedResolvers: add.NewGauge(prometheus.GaugeOpts(counter("crawls_with_slowed_lookups", "Crawls whose resolver is being asked more slowly."))),
		registry:        registry,
	}
	for _, outcome := range capture.Outcomes() {
		m.Fetches.WithLabelValues(string(outcome.Outcome))
	}
	for _, cause := range capture.RetryCauses() {
		m.Retries.WithLabelValues(string(cause))
	}
	return m
}

// count takes in a fetch that was stored.
func (m *metrics) count(outcome capture.Outcome, retries []capture.Retry) {
	m.Fetches.WithLabelValues(string(outcome)).Inc()
	for _, retry := range retries {
		m.Retries.WithLabelValues(string(retry.Cause)).Inc()
	}
}

// serve answers /metrics until stop is called, and returns the address that it bound.
func (m *metrics) serve(address string) (bound string, stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends only through stop
	return listener.Addr().String(), func() { _ = server.Close() }, nil
}
