// Package config reads the program's settings: the environment first, then config.toml in the home folder.
// Flags outrank both, and are applied by the commands.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Settings is all that can be set outside the command line.
type Settings struct {
	Home string `toml:"-"`

	EuropePMCURL string   `toml:"europepmc_url"`
	ArxivURL     string   `toml:"arxiv_url"`
	Sources      []string `toml:"sources"`
	Mode         string   `toml:"mode"`
	Depth        string   `toml:"depth"`
	CacheLimitMB int64    `toml:"cache_limit_mb"`

	Model             string `toml:"model"`
	BaseURL           string `toml:"base_url"`
	APIKey            string `toml:"api_key"`
	ContextWindow     int    `toml:"context_window"`
	RequestsPerMinute int    `toml:"requests_per_minute"`
	// Roles names the models of a role, its fallbacks after the first.
	Roles map[string][]string `toml:"roles"`
	// Prices holds each model's prices, by its name.
	Prices map[string]Price `toml:"prices"`
	// Permissions says of a tool "allow", "ask" or "deny".
	Permissions map[string]string `toml:"permissions"`

	EmbeddingModel string `toml:"embedding_model"`
}

// A Price is what a million tokens cost, in the user's currency.
type Price struct {
	Input  float64 `toml:"input"`
	Cached float64 `toml:"cached"`
	Output float64 `toml:"output"`
}

// FileName is the name of the settings file in the home folder.
const FileName = "config.toml"

const maxFileSize = 1 << 20

// Load returns the settings. A missing file is no error, and a key that means nothing is one.
func Load() (Settings, error) {
	home, err := homeFolder()
	if err != nil {
		return Settings{}, err
	}
	s, err := readFile(filepath.Join(home, FileName))
	s.Home = home
	for name, setting := range map[string]*string{
		"LITREVIEW_EUROPEPMC_URL": &s.EuropePMCURL, "LITREVIEW_ARXIV_URL": &s.ArxivURL, "LITREVIEW_MODEL": &s.Model,
		"OPENAI_BASE_URL": &s.BaseURL, "OPENAI_API_KEY": &s.APIKey, "LITREVIEW_EMBEDDING_MODEL": &s.EmbeddingModel,
	} {
		*setting = cmp.Or(strings.TrimSpace(os.Getenv(name)), *setting)
	}
	return s, err
}

func readFile(path string) (Settings, error) {
	var s Settings
	info, err := os.Stat(path)
	if err != nil {
		if errors.Is(err, fs.ErrPermission) {
			return s, err
		}
		return s, nil // a home that is no folder is reported by the store
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return s, fmt.Errorf("%s is not a plain file of at most 1 MB, and cannot be settings: move it away", path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return s, err
	}
	err = toml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).DisallowUnknownFields().Decode(&s)
	// The library's longer messages quote the file, which may hold a key.
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return s, fmt.Errorf("%s, line %d: there is no setting %q", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if faulty, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := faulty.Position()
		return s, fmt.Errorf("%s, line %d, column %d: not a valid setting; text needs quotes, and numbers none", path, line, column)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// homeFolder returns LITREVIEW_HOME, or else a folder in the user's data folder.
func homeFolder() (string, error) {
	if home := os.Getenv("LITREVIEW_HOME"); home != "" {
		return filepath.Abs(home)
	}
	data, err := os.UserHomeDir()
	switch {
	case filepath.IsAbs(os.Getenv("XDG_DATA_HOME")):
		data, err = os.Getenv("XDG_DATA_HOME"), nil
	case runtime.GOOS == "windows":
		data, err = os.UserCacheDir() // %LocalAppData%
	case runtime.GOOS == "darwin":
		data, err = os.UserConfigDir() // Application Support
	default:
		data = filepath.Join(data, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("no folder to keep runs in (%w): set LITREVIEW_HOME", err)
	}
	return filepath.Join(data, "litreview"), nil
}
