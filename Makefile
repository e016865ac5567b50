# Each target installs what it lacks first; see scripts/setup.
export GOFLAGS := $(shell go env GOFLAGS 2>/dev/null) -trimpath

.PHONY: build run test test-platforms lint bench docs cross players package clean

build:
	@scripts/setup build
	go build -o diorama .

run: build
	@scripts/run

# The race detector needs a build of its own, which is made in the time that the other tests leave idle.
test:
	@scripts/setup build window
	nice -n 19 go test -race -run 'SideBySide' ./runtime/play & \
	go test -timeout 20m ./...; plain=$$?; wait $$! && exit $$plain

# Really runs exports: in Chromium, on Linux, under Wine and under qemu. It is for Linux on amd64.
test-platforms: players
	@scripts/setup window platforms
	go test -tags platforms -count 1 ./runtime/exact
	CGO_ENABLED=0 go build -o build/diorama .
	CGO_ENABLED=0 go test -tags platforms -count 1 -timeout 1h -v -bench . -benchtime 1x ./internal/player/platforms

lint:
	@scripts/setup build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...

bench:
	@scripts/setup build
	@scripts/bench

docs:
	@scripts/setup build
	go run . components --markdown > docs/components.md
	go test ./runtime/script/sentence -update

# Every command but the windows, for build servers.
cross:
	CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o dist/diorama-headless-linux .
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -o dist/diorama-headless.exe .
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o dist/diorama-headless-macos .

# What exports are made from. PLAYERS=web builds only that one.
players:
	@scripts/setup players
	@scripts/players $(PLAYERS)

package: players
	@scripts/setup build
	@scripts/package

clean:
	rm -rf diorama diorama.exe build dist
