# Each target installs what it lacks first; see scripts/setup.
export GOFLAGS += -trimpath

.PHONY: build run test lint bench docs package clean

build:
	@scripts/setup build
	go build -o diorama .

run: build
	@scripts/run

test:
	@scripts/setup build window
	go test ./...
	go test -race -run 'SideBySide' ./runtime/play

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

package:
	@scripts/setup build package
	@scripts/package

clean:
	rm -rf diorama diorama.exe build dist
