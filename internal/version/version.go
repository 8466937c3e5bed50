// Package version names this build of the program.
package version

import (
	"runtime/debug"
	"sync"
)

const release = "0.1.0"

// String returns the release, and the commit if the build recorded one.
var String = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return release + "+" + s.Value[:min(12, len(s.Value))]
			}
		}
	}
	return release
})
