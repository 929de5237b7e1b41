package twins

import (
	"slices"
	"strings"
	"testing"
)

// rules writes a rule block for each body.
func rules(bodies ...string) string { return blocks("rule", bodies...) }

func blocks(name string, bodies ...string) string {
	var text strings.Builder
	for _, body := range bodies {
		text.WriteString(name + " {;" + body + ";};")
	}
	return text.String()
}

// blockEdits returns edits that are alike for a list and a set.
func blockEdits(kind string) []edit {
	free := "twin_rules_" + kind
	fixed := "twin_fixed_" + kind
	bothProtocols := rules(`port = 53; sources = ["s"]`, `port = 53; sources = ["s"]; protocol = "udp"`)
	three := rules(`port = 1; note = "z"`, `port = 2`, `port = 3; note = "a"; protocol = "udp"; sources = ["s"]`)
	return []edit{
		{free, three, three, noOp},
		{free, bothProtocols, bothProtocols, noOp},
		{free, rules(`port = 1`), rules(`port = 1; note = ""; sources = []; protocol = "tcp"`), noOp},
		{free, three, three + rules(`port = 4`), update},
		{free, three, three + rules(`port = 4; zone = "a"`), replace},
		{free, three + rules(`port = 4`), three, update},
		{free, three + rules(`port = 4; zone = "a"`), three, replace},
		{free, rules(`port = 1; zone = "a"`), ``, replace},
		{free, rules(`port = 1; zone = "a"`), rules(`port = 1`), replace},
		{free, rules(`port = 1; note = "n"`), rules(`port = 1`), update},
		{free, rules(`port = 1; protocol = "udp"`), rules(`port = 1`), update},
		{free, rules(`port = 1; note = "n"`, `port = 2`), rules(`port = 1`, `port = 2; note = "n"`), update},
		{free, rules(`port = 1; note = "a"`, `port = 1; note = "b"`), rules(`port = 1; note = "a"`, `port = 1`), update},
		{free, rules(`port = 1; zone = "a"`, `port = 2`), rules(`port = 1; zone = "a"`, `port = 0`), update},
		{free, three, rules(`port = 1; note = "z"`, `port = later(2)`, `port = 3; note = "a"; protocol = "udp"; sources = ["s"]`), update},
		{free, rules(`port = 1`), rules(`port = 1`, `port = later(2)`), update},
		{free, rules(`port = 1`), rules(`port = 1; note = later(null)`), update},
		{fixed, three, three, noOp},
		{fixed, ``, rules(`port = 1`), replace},
		{fixed, rules(`port = 1`), ``, replace},
		{fixed, three, three + rules(`port = 4`), replace},
		{fixed, three + rules(`port = 4`), three, replace},
		{fixed, rules(`port = 1`), rules(`port = 2`), update},
		{fixed, rules(`port = 1`), `dynamic "rule" {; for_each = later([1]); content {; port = rule.value;};}`, replace},
	}
}

func otherEdits() []edit {
	const server = "twin_server"
	const ignoreAll = `lifecycle {; ignore_changes = all;}`
	group := blocks("group", rules(`port = 1`, `port = 2; zone = "a"`))
	listeners := rules(`port = 1`, `port = 2; protocol = "udp"; sources = ["s"]`)
	return []edit{
		{"twin_listeners", listeners, listeners, noOp},
		{"twin_listeners", listeners, listeners + rules(`port = 3`), update},

		// An edit beside a ForceNew argument that is set replaces in a set alone.
		{"twin_rules_list", rules(`port = 1; zone = "a"`), rules(`port = 2; zone = "a"`), update},
		{"twin_rules_set", rules(`port = 1; zone = "a"`), rules(`port = 2; zone = "a"`), replace},

		{"twin_nested", group, group, noOp},
		{"twin_nested", group, blocks("group", rules(`port = 3`, `port = 2; zone = "a"`)), update},
		{"twin_nested", group, blocks("group", rules(`port = 1`)), replace},
		{"twin_nested", group, group + blocks("group", ``), replace},
		{"twin_nested", group + blocks("group", ``), group, update},
		{"twin_nested", group + blocks("group", `tier = "gold"`), group, replace},

		{"twin_hosts", blocks("host", `name = "B"`, `name = "a"`), blocks("host", `name = "B"`, `name = "a"`), noOp},
		{"twin_hosts", blocks("host", `name = "a"`), blocks("host", `name = "b"`), update},
		{"twin_hosts", blocks("host", `name = "a"; note = "n"`), blocks("host", `name = "A"; note = later("n")`), update},

		{server, ``, ``, noOp},
		{server, `owner = "ann"; image = "debian"`, `owner = "ANN"; image = "Debian"`, noOp},
		{server, `owner = "ann"; image = "debian"`, `owner = "bob"; image = "Debian"`, update},
		{server, `image = "debian"`, `image = "alpine"`, replace},
		{server, `image = "debian"`, ``, replace},
		{server, `owner = "ann"`, `owner = later("ANN")`, update},
		{server, `seed = "s"`, ``, noOp},
		{server, `script = "run"`, `script = "run"`, noOp},
		{server, `script = "run"`, `script = "run"; note = "n"`, update},
		{server, `script = "run"`, `script = "stop"`, replace},
		{server, `script = "run"`, ``, replace},
		{server, ``, `script = "run"`, replace},
		{server, `region = "north"`, `region = "NORTH"`, noOp},
		{server, `region = "north"`, `region = "SOUTH"`, replace},
		{server, `region = "north"`, `note = "n"`, update},
		{server, `size = 2`, ``, update},
		{server, ``, `size = 0`, update},
		{server, `size = 1; backups = false`, ``, noOp},
		{server, `backups = true`, ``, replace},
		{server, `owner = "ann"; password = "a"`, `owner = "ANN"; password = "b"`, noOp},
		{server, `owner = "ann"`, `owner = "ANN"; password = later("b")`, noOp},
		{server, `image = "debian"; script = "run"; note = "n"`, ignoreAll, noOp},
		{server, `image = "debian"; script = "run"`, `script = "stop"; lifecycle {; ignore_changes = [image, script];}`, noOp},
	}
}

func allEdits() []edit {
	return slices.Concat(blockEdits("list"), blockEdits("set"), otherEdits())
}

func TestBlocksDefaultsAndSuppressedChanges(t *testing.T) {
	underEachCLI(t, func(w *workspace) {
		w.compare(allEdits(), func(e edit, old, port plannedChange) {
			if old.action() != e.want || port.action() != e.want {
				w.Errorf("%v: want %s, but the port plans %v, and SDKv2 %v", e, e.want, port, old)
			}
		})
	})
}
