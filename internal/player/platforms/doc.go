// Package platforms exports the examples and really runs them: in Chromium, on Linux, under Wine and on arm64
// under qemu. Its tests have the build tag platforms, and `make test-platforms` gives them what they need.
// They leave their screenshots in build/platforms.
package platforms
