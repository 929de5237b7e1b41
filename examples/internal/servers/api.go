package servers

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files in the API's folder, through which a test watches and disturbs it.
const (
	// CallLog has a line for each call: the caller, the verb, the name and what was sent.
	CallLog = "calls.log"
	// OutagePrefix and a caller's name make a file whose presence fails that caller's reads.
	OutagePrefix = "outage-"
)

// DefaultClass is what the API reports for a server that was created without a class.
const DefaultClass = "general"

var errOutage = errors.New("429 Too Many Requests")

// A Server is an object as the API has it. It never returns a key, a password or a tier.
type Server struct {
	Name, Text, Topic, Zone, Class, Label string
	Hash, Region                          string
	Rules                                 []Rule
	DiskSize                              int64 // 0 if there is no disk
}

// A Rule opens a port.
type Rule struct {
	Port int64
	Note string
}

func (r Rule) id() string { return fmt.Sprint("rule-", r.Port) }

// An API keeps each server in a file.
type API struct {
	Dir    string
	Caller string
}

func (a API) path(name string) string { return filepath.Join(a.Dir, name+".json") }

// Put stores a server as the API spells it, with its rules in the API's own order.
func (a API) Put(verb string, s Server) error {
	s.Zone = strings.ToUpper(s.Zone)
	s.Class = cmp.Or(s.Class, DefaultClass)
	slices.SortFunc(s.Rules, func(a, b Rule) int { return cmp.Compare(b.Port, a.Port) })
	text, err := json.Marshal(s)
	return errors.Join(err, a.log(verb, s.Name, string(text)), os.WriteFile(a.path(s.Name), text, 0o600))
}

// Get returns nil if there is no such server.
func (a API) Get(name string) (*Server, error) {
	if err := a.log("read", name, ""); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(a.Dir, OutagePrefix+a.Caller)); err == nil {
		return nil, errOutage
	}
	text, err := os.ReadFile(a.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var s Server
	return &s, errors.Join(err, json.Unmarshal(text, &s))
}

// SetText changes all that can be changed in place.
func (a API) SetText(name, text string) error {
	s, err := a.Get(name)
	if s == nil {
		return cmp.Or(err, fs.ErrNotExist)
	}
	s.Text = text
	return a.Put("update", *s)
}

// Delete removes a server, if it is there.
func (a API) Delete(name string) error {
	return errors.Join(a.log("delete", name, ""), os.RemoveAll(a.path(name)))
}

func (a API) log(verb, name, sent string) error {
	file, err := os.OpenFile(filepath.Join(a.Dir, CallLog), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, a.Caller, verb, name, sent)
	return errors.Join(err, file.Close())
}

// derived returns the attributes that come from outside the configuration: the digest of a
// server's source file, and the provider's region.
func (a API) derived(name string) map[string]string {
	read := func(file string) string {
		text, _ := os.ReadFile(filepath.Join(a.Dir, file)) // either may be missing
		return string(text)
	}
	return map[string]string{"hash": digest(read(name + ".src")), "region": cmp.Or(read("region"), "us-east-1")}
}

// tokenOf returns the secret that the API shows only when it creates a server.
func tokenOf(name string) string { return "secret-" + name }

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
