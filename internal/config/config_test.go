package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, text string) (Settings, error) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("LITREVIEW_HOME", home)
	if err := os.WriteFile(filepath.Join(home, FileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load()
}

func TestTheEnvironmentOutranksTheFile(t *testing.T) {
	t.Setenv("LITREVIEW_MODEL", " mine ")
	t.Setenv("OPENAI_API_KEY", "")
	s, err := load(t, "\ufeffmodel = 'filed'\napi_key = 'k'\n[prices.mine]\ninput = 1\noutput = 2.5")
	if err != nil || s.Model != "mine" || s.APIKey != "k" || s.Prices["mine"] != (Price{Input: 1, Output: 2.5}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAFaultyFileIsNamedAndNotQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"api_key = sk-secret":                    "line 1",
		"api_key = 'sk-secret'\nmodal = 'x'":     `line 2: there is no setting "modal"`,
		"context_window = 'sk-secret'":           "line 1",
		"api_key = 'sk-secret'\napi_key = 'two'": FileName,
		strings.Repeat("#", maxFileSize+1):       "1 MB",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}

func TestHomeIsInTheDataFolderAndNeedsNoFile(t *testing.T) {
	data := t.TempDir()
	t.Setenv("LITREVIEW_HOME", "")
	t.Setenv("XDG_DATA_HOME", data)
	if s, err := Load(); err != nil || s.Home != filepath.Join(data, "litreview") {
		t.Errorf("got %q, %v", s.Home, err)
	}
}
