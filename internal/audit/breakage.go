package audit

// What a type's new schema would break for those who use the old one.

import (
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/diff"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// A side is one implementation's schemas. Either may be nil.
type side struct {
	shape    *value.Shape
	identity *router.Identity
}

type breakage struct {
	configsStay bool // users rewrite their configuration for a rename
	upgraded    bool // the state goes through an upgrader
	// blockSyntax says that the CLI lets a list of objects be written as blocks. It does
	// only in a schema that SDKv2 could have made.
	blockSyntax bool
	found       []mux.Difference
}

func breakages(before, after side, renamed bool) []mux.Difference {
	if before.shape == nil || after.shape == nil {
		return nil
	}
	b := breakage{configsStay: !renamed, upgraded: after.shape.Version() > before.shape.Version(), blockSyntax: !after.shape.Has(beyondSDKv2)}
	if from, to := before.shape.Version(), after.shape.Version(); to < from {
		b.add("", "version", fmt.Sprint(from), fmt.Sprint(to), "The CLI would tell users that their state comes from a newer provider. Carry the schema version over.")
	}
	if b.configsStay || !b.upgraded { // an upgrader may reshape the state at will
		b.compareObjects("", before.shape, after.shape)
	}
	if from, to := before.identity, after.identity; from != nil && (to == nil || to.Version < from.Version) {
		version := "none"
		if to != nil {
			version = fmt.Sprint(to.Version)
		}
		b.add("", "identity_version", fmt.Sprint(from.Version), version, "Give the new implementation an identity of at least the old version.")
	}
	return b.found
}

func beyondSDKv2(s *value.Shape) bool {
	if s.Node == nil || s.IsBlock() {
		return false
	}
	return s.Node.Form == tree.NestedAttribute || s.Is(value.ObjectType) || s.Is(value.TupleType) || s.Is(value.MapType) && s.Element.Is(value.ObjectType)
}

func (b *breakage) add(path, field, before, after, hint string) {
	b.found = append(b.found, mux.Difference{Path: path, Field: field, Values: [2]string{before, after}, Hint: hint})
}

func (b *breakage) compareObjects(path string, before, after *value.Shape) {
	names := slices.Concat(before.Names(), after.Names())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		b.compare(tree.Join(path, name), before.Attributes[name], after.Attributes[name])
	}
}

func (b *breakage) compare(path string, before, after *value.Shape) {
	switch {
	case after == nil && path == "id":
		b.add(path, "presence", "declared", "missing", "SDKv2 gives every resource an id. Declare it, as computed.")
	case after == nil:
		b.add(path, "presence", "declared", "missing", "Configurations that use it would fail, and its stored value would be lost. Keep it.")
	case before == nil:
		// An object in a configuration has to give all the attributes of its type.
		if b.configsStay && (after.Required || after.Node == nil && after.Configurable) {
			b.add(path, "presence", "missing", "required", "Configurations that leave it out would fail. Make it Optional.")
		}
	case !value.SameLayers(before, after) || b.configsStay && !b.sameSyntax(before, after):
		b.reshaped(path, before, after)
	case b.compareUsage(path, before, after) && before.Object() != nil:
		b.compareObjects(path, before.Object(), after.Object())
	}
}

// sameSyntax reports whether configurations can be written as they were.
func (b *breakage) sameSyntax(before, after *value.Shape) bool {
	if !before.IsBlock() || after.IsBlock() {
		return before.IsBlock() == after.IsBlock()
	}
	// The framework has no computed blocks, so a list of objects is the port of one.
	asBlocks := b.blockSyntax && after.Element.Is(value.ObjectType) && !after.Is(value.MapType)
	return asBlocks || !takesArguments(before)
}

func takesArguments(s *value.Shape) bool {
	return s.Has(func(part *value.Shape) bool { return part.Node != nil && !part.IsBlock() && part.Configurable })
}

func (b *breakage) reshaped(path string, before, after *value.Shape) {
	field, hint := "type", "Existing configurations and states would no longer fit. Keep the type and the nesting."
	if before.IsBlock() || after.IsBlock() {
		field = "nesting"
	}
	switch {
	case after.IsBlock() && !before.Configurable:
		hint = "A block cannot be computed, so the CLI plans it as empty. Use a computed list of objects."
	case before.IsBlock() && after.Node != nil && after.Node.Form == tree.Attribute && value.SameLayers(before, after):
		hint = "The CLI lets a list of objects be written as blocks only in a schema without nested attributes or attributes of object type. Take those out, or keep the block."
	}
	b.add(path, field, describe(before), describe(after), hint)
}

func describe(s *value.Shape) string {
	if s.Node != nil {
		return diff.Describe(s.Node)
	}
	return s.TypeString()
}

// compareUsage reports whether the two may be used alike. If not, their parts are not compared.
func (b *breakage) compareUsage(path string, before, after *value.Shape) (alike bool) {
	usage := "optional"
	if before.Required {
		usage = "required"
	}
	switch configurable := before.Configurable && (!before.IsBlock() || takesArguments(before)); {
	case before.Sensitive && !after.Sensitive && !after.WriteOnly:
		b.add(path, "sensitive", "sensitive", "not sensitive", "Its value would show in plans and logs. Add Sensitive.")
	case after.WriteOnly && !before.WriteOnly && !b.upgraded:
		b.add(path, "write_only", "not write-only", "write-only", "The CLI rejects a stored state that has a value for it. Raise the schema version, and add an upgrader.")
	case !b.configsStay:
		return true
	// SDKv2 lets the id be configured, but to no effect.
	case configurable && !after.Configurable && path != "id":
		b.add(path, "optional", usage, "read-only", "Configurations that set it would fail. Keep it Optional.")
	case after.Required && !before.Required:
		b.add(path, "required", usage, "required", "Configurations that leave it out would fail. Make it Optional.")
	default:
		return true
	}
	return false
}
