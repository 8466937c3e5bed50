package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type listedPackage struct {
	ImportPath, Name, Export string
	Imports, Deps            []string
}

// listPackages returns the module's packages and all that they import, by path.
func listPackages(t *testing.T) map[string]listedPackage {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-buildvcs=false", "-export", "-deps", "-json=ImportPath,Name,Export,Imports,Deps", "litreview/...")
	cmd.Stderr = t.Output()
	packages := map[string]listedPackage{}
	for list := json.NewDecoder(bytes.NewReader(must(cmd.Output())(t))); list.More(); {
		var p listedPackage
		if err := list.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	return packages
}

// bans says what packages may not import, through others too unless the ban is only on direct imports.
var bans = []struct {
	packages, imports string
	onlyDirect        bool
}{
	{`sources`, `citations`, true},
	{`sources|citations`, `review|modes|bench`, false},
	{`review|modes`, `modes|bench`, false},
	{`internal/(journal|llm|tools)`, `review`, false},
}

func under(pattern, path string) bool {
	return regexp.MustCompile(`^litreview/(` + pattern + `)(/|$)`).MatchString(path)
}

func TestLayers(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles every package")
	}
	t.Parallel()
	packages := listPackages(t)
	exports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) })
	checked := 0
	for path, p := range packages {
		for _, ban := range bans {
			if !under(ban.packages, path) {
				continue
			}
			deps := p.Deps
			if ban.onlyDirect {
				deps = p.Imports
			}
			for _, dep := range deps {
				if under(ban.imports, dep) && !strings.HasPrefix(dep, path+"/") {
					t.Errorf("%s imports %s", path, dep)
				}
			}
		}
		if !strings.HasPrefix(path, "litreview/") || p.Name == "main" || isHidden(path) || p.Export == "" { // the last holds only tests
			continue
		}
		scope := must(exports.Import(path))(t).Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				checked++
				if leak := leakIn(object.Type(), map[types.Type]bool{}); leak != "" {
					t.Errorf("%s.%s exposes %s", path, name, leak)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no exported name was found")
	}
}

func isHidden(path string) bool {
	return strings.HasPrefix(path, "litreview/") && slices.Contains(strings.Split(path, "/"), "internal") ||
		strings.Contains(path, "/langchaingo") || strings.Contains(path, "/blevesearch/")
}

// leakIn returns a hidden type that an outside program could reach through typ, or "".
func leakIn(typ types.Type, seen map[types.Type]bool) string {
	if typ = types.Unalias(typ); seen[typ] {
		return ""
	}
	seen[typ] = true
	var parts []types.Type
	switch typ := typ.(type) {
	case *types.Named:
		if pkg := typ.Obj().Pkg(); pkg != nil && isHidden(pkg.Path()) {
			return fmt.Sprint(typ)
		}
		parts = append(slices.Collect(typ.TypeArgs().Types()), typ.Underlying())
		for method := range typ.Methods() {
			if method.Exported() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Struct:
		for field := range typ.Fields() {
			if field.Exported() || field.Embedded() {
				parts = append(parts, field.Type())
			}
		}
	case *types.Interface:
		for method := range typ.Methods() {
			parts = append(parts, method.Type())
		}
	case *types.Signature:
		parts = []types.Type{typ.Params(), typ.Results()}
	case *types.Tuple:
		for v := range typ.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = []types.Type{typ.Key(), typ.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{typ.Elem()}
	}
	for _, part := range parts {
		if leak := leakIn(part, seen); leak != "" {
			return leak
		}
	}
	return ""
}
