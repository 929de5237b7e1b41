// Package folder is the client that both halves of the provider share.
package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
)

// A Folder reads and writes files below one directory, and nowhere else.
type Folder struct {
	root *os.Root
}

// Open returns the Folder of an existing directory.
func Open(directory string) (*Folder, error) {
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	return &Folder{root}, nil
}

// Read returns a file's content, and whether the file exists.
func (f *Folder) Read(name string) (content string, found bool, err error) {
	data, err := f.root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(data), err == nil, err
}

// Write replaces a file's content, making its parent directories if need be.
func (f *Folder) Write(name, content string) error {
	if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return f.root.WriteFile(name, []byte(content), 0o644)
}

// Append adds to the end of a file, which need not exist.
func (f *Folder) Append(name, content string) error {
	file, err := f.root.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// Remove deletes a file, if it exists.
func (f *Folder) Remove(name string) error {
	if err := f.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Glob returns the names of the files that match a pattern, sorted.
func (f *Folder) Glob(pattern string) ([]string, error) {
	matches, err := fs.Glob(f.root.FS(), pattern)
	var names []string
	for _, name := range matches {
		if info, err := f.root.Stat(name); err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
	}
	return names, err
}

// NotePath returns where a note is kept. The topic may be empty.
func NotePath(topic, name string) string {
	return path.Join("notes", topic, name+".txt")
}
