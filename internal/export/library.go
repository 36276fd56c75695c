package export

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

// LibraryFile keeps, in a project's folder, the code that has filled gaps. It is meant to be committed.
const LibraryFile = "export-library.yaml"

const libraryVersion = 1

type library struct {
	Version int `yaml:"version"`
	// Code has the bodies of functions, by target and platform and then by name.
	Code map[string]map[string]string `yaml:"code"`
}

func shelfOf(target Target, platform screen.Platform) string {
	return target.Name + "/" + string(platform)
}

func readLibrary(config project.Config) (l library, err error) {
	path := filepath.Join(config.Dir, LibraryFile)
	text, err := project.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return library{Version: libraryVersion}, nil
	} else if err == nil {
		err = yaml.Unmarshal(text, &l)
	}
	switch {
	case l.Version > libraryVersion:
		return l, fmt.Errorf("%s has format %d, and this release reads up to %d: upgrade Artemis", path, l.Version, libraryVersion)
	case err != nil:
		return l, fmt.Errorf("%s cannot be read: %w", path, err)
	case l.Version < 1:
		return l, fmt.Errorf("%s has no version, so it is not a library of exported steps", path)
	}
	for _, functions := range l.Code { // an empty one would drop its step in silence
		maps.DeleteFunc(functions, func(_, code string) bool { return strings.TrimSpace(code) == "" })
	}
	return l, nil
}

func addToLibrary(config project.Config, shelf string, code map[string]string) error {
	l, err := readLibrary(config)
	if err != nil {
		return err
	}
	if l.Code == nil {
		l.Code = map[string]map[string]string{}
	}
	l.Code[shelf] = merged(l.Code[shelf], code)
	text, err := yaml.MarshalWithOptions(l, yaml.UseLiteralStyleIfMultiline(true))
	if err != nil {
		return err
	}
	var back library
	if err := yaml.Unmarshal(text, &back); err != nil || !maps.Equal(back.Code[shelf], l.Code[shelf]) {
		return errors.New("the code has characters that would not be kept as they are")
	}
	return project.WriteFile(filepath.Join(config.Dir, LibraryFile), text)
}

// merged gives the functions of both, and those of the second where they differ.
func merged(first, second map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, first)
	maps.Copy(all, second)
	return all
}
