package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"litreview/internal/charset"
	"litreview/internal/config"
	"litreview/review"
)

// toolNames lists the tools that a permission can be set for.
var toolNames = strings.Fields(`search related outline read find_evidence keep
	ls read_file write_file edit_file delete glob grep task plan skill`)

// loopOptions is the flags of the react and harness modes.
type loopOptions struct {
	permissions map[string]string
	skills      []string
	skillFiles  []string // where the skills may have been read from
}

func (o *loopOptions) register(cmd *cobra.Command, loop *review.Loop) {
	flags := cmd.Flags()
	flags.IntVar(&loop.MaxTurns, "max-turns", 0, "react and harness: take at most this many `turns` (default 10, 20 or 40, by depth)")
	flags.StringToStringVar(&o.permissions, "permit", nil, "react and harness: `TOOL=allow|ask|deny`; may be repeated")
	flags.StringArrayVar(&o.skills, "skill", nil, "harness: use this skill: appraise-trials, compare-methods, or a `folder` with a SKILL.md")
	complete(cmd, "skill", "appraise-trials", "compare-methods")
}

func (o *loopOptions) prepare(settings config.Settings, loop *review.Loop) error {
	loop.Permissions = map[string]review.Permission{}
	for _, permissions := range []map[string]string{settings.Permissions, o.permissions} {
		for tool, permission := range permissions {
			if !slices.Contains(toolNames, tool) {
				return usagef("there is no tool %q to give a permission for: use %s", tool, strings.Join(toolNames, ", "))
			}
			loop.Permissions[tool] = review.Permission(permission)
		}
	}
	for _, name := range o.skills {
		text, err := readSkill(name, settings.Home)
		if err != nil {
			return usagef("--skill %s: %w", name, err)
		}
		o.skillFiles = append(o.skillFiles, skillPaths(name, settings.Home)...)
		loop.Skills = append(loop.Skills, review.Skill{Name: filepath.Base(name), Text: text})
	}
	return nil
}

func skillPaths(name, home string) []string {
	folder := strings.TrimSuffix(name, "SKILL.md")
	return []string{filepath.Join(folder, "SKILL.md"), filepath.Join(home, "skills", folder, "SKILL.md")}
}

// readSkill returns the SKILL.md in a folder, or in the home folder's skills. It is "" if there
// is none, as for a skill that comes with the harness. The text is stored with the run.
func readSkill(name, home string) (string, error) {
	for _, path := range skillPaths(name, home) {
		if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		data, err := io.ReadAll(io.LimitReader(file, 1<<20)) // the harness refuses far less
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		}
		return charset.Decode(data)
	}
	return "", nil
}
