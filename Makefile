# `make help` lists the targets.

DATA ?= ../shared/data
SEEDS ?=
CRAWL_FLAGS ?=
BENCH_FLAGS ?=
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

MODULE := github.com/robotscensus/robotscensus
BUILD := go build -ldflags '-s -w -X $(MODULE)/pipeline.version=$(VERSION)'
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64

.PHONY: help demo run test build lint race conformance libraries bench dist postgres
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: postgres build ## Crawl, analyze and report the sample web, with no network
	bin/crawl replay --also all
	bin/analyze
	bin/report
	@echo "To see the sites behind each figure in a browser, run: bin/report serve"

run: postgres build ## Crawl the bundled lists (or SEEDS=, with CRAWL_FLAGS=), analyze and report
	bin/crawl $(SEEDS) $(CRAWL_FLAGS)
	bin/analyze
	bin/report

# More tests run at once than there are cores, since many wait for a server. `make lint` runs go vet.
test: postgres ## Run all tests, on a real Postgres
	go test -count=1 -timeout 30m -vet=off -p $$(($$(getconf _NPROCESSORS_ONLN) + 2)) -parallel 3 $(TEST_FLAGS) ./...

build: ## Build bin/crawl, bin/analyze and bin/report
	$(BUILD) -o bin/ ./cmd/...

GOLANGCI_LINT_VERSION := 2.12.2
GOLANGCI_LINT := "$(CURDIR)/.tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/bin/golangci-lint"
DEADCODE := go run golang.org/x/tools/cmd/deadcode@v0.54.0

lint: ## Check formatting, types, vet, golangci-lint, go.mod and dead code
	@sh .ci/install golangci-lint $(GOLANGCI_LINT_VERSION)
	@unformatted=$$(gofmt -l cmd engine internal migrations pipeline reports seeds bench); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go build ./...
	go vet -tags conformance ./...
	$(GOLANGCI_LINT) run --build-tags conformance ./...
	go mod tidy -diff
	cd bench && go vet ./... && $(GOLANGCI_LINT) run ./... && go mod tidy -diff
	dead=$$($(DEADCODE) -test -tags conformance ./...) && test -z "$$dead" || { echo "$$dead"; exit 1; }

# The tests of ./cmd build the commands, which GOFLAGS reaches too.
race: postgres ## Run the tests of the fetcher, the queue and the explorer under the race detector
	go test -race -count=1 -timeout 30m ./internal/fetch ./pipeline/internal/worker ./internal/explorer
	GOFLAGS="$$GOFLAGS -race" go test -count=1 -timeout 30m -run 'Work|Schedule' ./pipeline ./cmd

conformance: postgres ## Check every expected figure and verdict in DATA=
	@test -d "$(DATA)/expected" || { echo "$(DATA) holds no expected/ folder: name the data with DATA="; exit 2; }
	ROBOTSCENSUS_DATA="$$(cd "$(DATA)" && pwd)" go test -tags conformance -run '^TestConformance' -count=1 -timeout 30m -v \
		$$(grep -rl --include='*_test.go' '^//go:build conformance' cmd engine internal pipeline reports seeds | sed 's|^|./|; s|/[^/]*$$||' | sort -u)

# The versions that the dialects follow. Name others to see how they have drifted.
PYTHON_311 ?= 3.11.7
PYTHON_314 ?= 3.14.8
PROTEGO ?= 0.5.0
ROBOTS_PARSER ?= 3.0.1
NODE_JS ?= 20.20.2

libraries: ## Ask the real crawler libraries, from conda-forge and npm, and compare them with their dialects
	@test -d "$(DATA)/libraries" || { echo "$(DATA) holds no libraries/ folder: name the data with DATA="; exit 2; }
	sh .ci/install library python-3.11 'python=$(PYTHON_311)'
	sh .ci/install library python-3.14 'python=$(PYTHON_314)'
	sh .ci/install library protego 'python=3.11.7 protego=$(PROTEGO)'
	sh .ci/install library robots-parser 'nodejs=$(NODE_JS)' 'robots-parser@$(ROBOTS_PARSER)'
	data="$$(cd "$(DATA)" && pwd)" && cd bench && go run ./libraries -data "$$data" -installed ../.tools/libraries

bench: postgres build ## Measure beside peers, on the corpora in DATA=
	@test -d "$(DATA)/corpora" || { echo "$(DATA) holds no corpora/ folder: name the data with DATA="; exit 2; }
	data="$$(cd "$(DATA)" && pwd)" && cd bench && go run . -data "$$data" $(BENCH_FLAGS)

dist: ## Write static binaries for Linux and macOS to dist/, with checksums
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		name=robotscensus-$(VERSION)-$$platform; echo "dist/$$name.tar.gz"; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -trimpath -o dist/$$name/ ./cmd/...; \
		tar -cf - LICENSE README.md CHANGELOG.md docs reports/example seeds/README.md bench/README.md engine/agents.csv | tar -C dist/$$name -xf -; \
		tar -C dist -czf dist/$$name.tar.gz $$name; rm -r dist/$$name; \
	done
	cd dist && if command -v sha256sum >/dev/null; then sha256sum *.tar.gz; else shasum -a 256 *.tar.gz; fi >SHA256SUMS

postgres:
	@sh .ci/install postgres
