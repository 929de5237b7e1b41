package e2e

// Random histories of the resource in package servers: what users and the world do to it.

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/providermux/providermux/examples/internal/servers"
)

// spellings are the ways in which a history writes each argument. The first is for "not set".
var spellings = map[string][]string{
	"text":     {"", `text = "a"`, `text = "b"`, `text = ""`},
	"topic":    {"", `topic = "a"`, `topic = "b"`, `topic = ""`},
	"class":    {"", "", `class = "fast"`},
	"zone":     {"", `zone = "east"`, `zone = "EAST"`, `zone = "west"`},
	"key":      {"", `key = "first"`, `key = "other"`},
	"password": {"", `password = "first"`, `password = "other"`},
	"tier":     {"", "", `tier = "gold"`},
	"keepers":  {"", `keepers = { a = "1" }`, `keepers = { a = "1", b = null }`, `keepers = { a = "2" }`},
	"label":    {"", `label = "a"`, `label = "b"`},
	"disk":     {"", "disk { size = 10 }", "disk { size = 20 }"},
	"rule":     {"", "rule { port = 1 }", noteOnFirst, noteOnSecond, "rule { port = 1 }\nrule { port = 2 }"},
}

const (
	noteOnFirst  = "rule {\n port = 1\n note = \"n\"\n}\nrule { port = 2 }"
	noteOnSecond = "rule { port = 1 }\nrule {\n port = 2\n note = \"n\"\n}"
)

// A serverBlock is the configuration of one server, with a resource that depends on its id.
type serverBlock struct {
	name      string
	arguments map[string]string
	ignored   []string
	importing bool
	// unknown is an argument whose value comes from a resource that is replaced with each generation.
	unknown    string
	generation int
}

func (b *serverBlock) hcl(typ string) string {
	arguments := maps.Clone(b.arguments)
	input := "null"
	if name, value, set := strings.Cut(arguments[b.unknown], " = "); set {
		input = value
		arguments[name] = fmt.Sprintf("%s = terraform_data.input_%s.output", name, b.name)
	}
	text := fmt.Sprintf(`
resource %[1]q %[2]q {
  name = %[2]q
%[3]s
  lifecycle { ignore_changes = [%[4]s] }
}
resource "terraform_data" "input_%[2]s" {
  input            = %[5]s
  triggers_replace = %[6]d
}
resource "terraform_data" "dependant_%[2]s" { triggers_replace = %[1]s.%[2]s.id }
`, typ, b.name, strings.Join(slices.Sorted(maps.Values(arguments)), "\n"), strings.Join(b.ignored, ", "), input, b.generation)

	if b.importing {
		return text + fmt.Sprintf("import {\n to = %s.%s\n id = %[2]q\n}\n", typ, b.name)
	}
	if typ != servers.Type {
		return text + fmt.Sprintf("moved {\n from = %s.%[3]s\n to = %[2]s.%[3]s\n}\n", servers.Type, typ, b.name)
	}
	return text
}

// A history makes the same things happen in each of its worlds.
type history struct {
	*rand.Rand
	worlds []*world
	blocks []*serverBlock
	// editable are the arguments that may be edited or ignored. One may be listed more than once.
	editable []string
	// settled says that a refresh has been saved since the serving implementation last changed.
	settled bool
	told    []string // what has happened, for a failure's message
}

func newHistory(seed uint64, objects int, worlds ...*world) *history {
	h := &history{Rand: rand.New(rand.NewPCG(seed, 0)), worlds: worlds}
	h.editable = slices.DeleteFunc(slices.Sorted(maps.Keys(spellings)), func(name string) bool { return name == "label" })
	for i := range objects {
		b := &serverBlock{name: fmt.Sprint("s", i), arguments: map[string]string{}}
		for _, name := range h.editable {
			b.arguments[name] = pick(h, spellings[name])
		}
		h.blocks = append(h.blocks, b)
	}
	return h
}

func pick[T any](h *history, choices []T) T { return choices[h.IntN(len(choices))] }

func (h *history) tell(format string, args ...any) {
	h.told = append(h.told, fmt.Sprintf(format, args...))
}

func (h *history) String() string { return strings.Join(h.told, "\n") }

// configure writes the configuration in each world.
func (h *history) configure() {
	for _, w := range h.worlds {
		var config strings.Builder
		for _, b := range h.blocks {
			config.WriteString(b.hcl(w.typ))
		}
		w.configure(config.String())
	}
}

// change makes one thing happen to a server, or nothing.
func (h *history) change(b *serverBlock) {
	switch h.IntN(12) {
	case 0, 1, 2, 3:
		name := pick(h, h.editable)
		b.arguments[name] = pick(h, spellings[name])
		h.tell("%s: edit %s to %q", b.name, name, b.arguments[name])
	case 4:
		b.arguments["text"] = pick(h, spellings["text"])
		h.tell("%s: edit text to %q", b.name, b.arguments["text"])
	case 5, 6:
		h.drift(b)
	case 7:
		b.ignored = []string{pick(h, h.editable), pick(h, h.editable)}[:h.IntN(3)]
		h.tell("%s: ignore %v", b.name, b.ignored)
	case 8:
		b.unknown = pick(h, []string{"text", "text", "topic", "zone"})
		b.generation++
		h.tell("%s: %s is unknown", b.name, b.unknown)
	case 9:
		h.forget(b)
	}
}

// drift changes a server behind the CLI's back.
func (h *history) drift(b *serverBlock) {
	text := pick(h, []string{"", "a", "drifted"})
	kind := pick(h, []string{"text", "topic", "zone", "label", "rule", "disk", "source", "region", "deletion"})
	if b.importing && kind == "deletion" {
		return
	}
	h.tell("%s: drift in %s, with %q", b.name, kind, text)
	for _, w := range h.worlds {
		switch kind {
		case "source":
			w.write(b.name+".src", text)
		case "region":
			w.write("region", "us-west-"+fmt.Sprint(len(text)))
		case "deletion":
			w.check(w.api().Delete(b.name))
		default:
			w.drift(b.name, func(s *servers.Server) { driftIn(s, kind, text, slices.Contains(h.editable, "label")) })
		}
	}
}

func driftIn(s *servers.Server, kind, text string, hasLabel bool) {
	switch kind {
	case "text":
		s.Text = text
	case "topic":
		s.Topic = text
	case "zone":
		s.Zone = text
	case "rule":
		s.Rules = []servers.Rule{{Port: 1, Note: text}, {Port: 3}}[:len(text)%3]
	case "disk":
		s.DiskSize = int64(10 * len(text))
	case "label":
		// A label that appears where none was ever set looks just like an API's default.
		if hasLabel && s.Label != "" {
			s.Label = cmp.Or(text, "b")
		}
	}
}

// forget takes a server out of the state, and imports it again with a block or a command.
func (h *history) forget(b *serverBlock) {
	first := h.worlds[0]
	_, stored := first.state()[first.typ+"."+b.name+"[0]"]
	if !stored || !first.exists(b.name+".json") || !h.settled {
		return
	}
	b.importing = h.IntN(2) == 0
	h.tell("%s: import, with a block: %t", b.name, b.importing)
	for _, w := range h.worlds {
		w.run("state", "rm", w.typ+"."+b.name)
		if !b.importing {
			w.run("import", w.typ+"."+b.name, b.name)
		}
	}
}

// A command is a run of the CLI, or a plan and its apply.
type command struct {
	flags    []string
	replace  string // the name of a server
	saved    bool
	planOnly bool
}

var (
	plainApply   = command{}
	savedRefresh = command{flags: []string{"-refresh-only"}}
	driftCheck   = command{flags: []string{"-refresh-only"}, planOnly: true}
	destroyAll   = command{flags: []string{"-destroy"}}
)

func (c command) has(flag string) bool { return slices.Contains(c.flags, flag) }

// next makes things happen, and returns the command that follows.
func (h *history) next() command {
	for _, b := range h.blocks {
		h.change(b)
	}
	h.configure()
	c := pick(h, []command{
		plainApply, plainApply, {saved: true}, savedRefresh, savedRefresh, driftCheck,
		{flags: []string{"-refresh=false"}}, {flags: []string{"-refresh=false"}, saved: true}, {replace: pick(h, h.blocks).name},
	})
	// When the serving member changes, so does private data, with or without the mux.
	if c.planOnly && !h.settled {
		c = savedRefresh
	}
	h.tell("run %+v", c)
	return c
}

// succeeded updates the history after a command that ended without an error.
func (h *history) succeeded(c command) {
	if c.planOnly {
		return
	}
	if !c.has("-refresh=false") {
		h.settled = true
	}
	for _, b := range h.blocks {
		_, stored := h.worlds[0].state()[h.worlds[0].typ+"."+b.name+"[0]"]
		b.importing = b.importing && !stored
	}
}
