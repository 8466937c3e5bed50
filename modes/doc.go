// Package modes holds the built-in modes, in its subpackages, and the tests that all of them must pass.
package modes
