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

// A breakage collects what one port or rename would break. It reports at most one difference for
// each attribute, and none for the parts of an attribute that it has reported.
type breakage struct {
	// configsStay is true for a migration. For a rename, users rewrite their configuration anyway.
	configsStay bool
	// upgraded says that the state goes through an upgrader.
	upgraded bool
	// blockSyntax says that the CLI lets a list of objects be written as blocks. It does
	// only in a schema that SDKv2 could have made.
	blockSyntax bool
	found       []mux.Difference
}

// breakages returns what would break for users if after took the place of before.
func breakages(before, after side, renamed bool) []mux.Difference {
	if before.shape == nil || after.shape == nil {
		return nil
	}
	oldVersion := before.shape.Version()
	newVersion := after.shape.Version()
	b := breakage{
		configsStay: !renamed,
		upgraded:    newVersion > oldVersion,
		blockSyntax: !after.shape.Has(beyondSDKv2),
	}
	if newVersion < oldVersion {
		b.add("", mux.FieldVersion, fmt.Sprint(oldVersion), fmt.Sprint(newVersion),
			"The CLI would tell users that their state comes from a newer provider. Carry the schema version over.")
	}
	// A rename with an upgrader may change anything, since both configuration and state are rewritten.
	if b.configsStay || !b.upgraded {
		b.compareObjects("", before.shape, after.shape)
	}
	b.compareIdentities(before.identity, after.identity)
	return b.found
}

// compareIdentities lets an identity be added, or go from version 0 to 1. It may neither be
// dropped nor go from 1 to 0.
func (b *breakage) compareIdentities(before, after *router.Identity) {
	const hint = "Give the new implementation an identity of at least the old version."
	switch {
	case before == nil:
		return
	case after == nil:
		b.add("", mux.FieldIdentityVersion, fmt.Sprint(before.Version), "none", hint)
	case after.Version < before.Version:
		b.add("", mux.FieldIdentityVersion, fmt.Sprint(before.Version), fmt.Sprint(after.Version), hint)
	}
}

// beyondSDKv2 reports whether s is an attribute that SDKv2 cannot declare. A map of objects is
// one, and a list of objects is not.
func beyondSDKv2(s *value.Shape) bool {
	if s.Node == nil || s.IsBlock() {
		return false
	}
	if s.Node.Form == tree.NestedAttribute {
		return true
	}
	if s.Is(value.MapType) {
		return s.Element.Is(value.ObjectType)
	}
	return s.Is(value.ObjectType) || s.Is(value.TupleType)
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

// compare checks one attribute or block, which either side may lack. A new optional attribute
// passes. One that is dropped, or that changes from a list to a set, does not.
func (b *breakage) compare(path string, before, after *value.Shape) {
	if after == nil {
		hint := "Configurations that use it would fail, and its stored value would be lost. Keep it."
		if path == "id" {
			hint = "SDKv2 gives every resource an id. Declare it, as computed."
		}
		b.add(path, mux.FieldPresence, "declared", "missing", hint)
		return
	}
	if before == nil {
		if b.configsStay && mustBeSet(after) {
			b.add(path, mux.FieldPresence, "missing", "required", "Configurations that leave it out would fail. Make it Optional.")
		}
		return
	}

	if !value.SameLayers(before, after) {
		b.reshaped(path, before, after)
		return
	}
	if b.configsStay && !b.sameSyntax(before, after) {
		b.reshaped(path, before, after)
		return
	}
	alike := b.compareUsage(path, before, after)
	if alike && before.Object() != nil {
		b.compareObjects(path, before.Object(), after.Object())
	}
}

// mustBeSet reports whether a configuration has to give s. It has to give a Required argument, and
// every attribute of an object type that it sets, but not an Optional argument.
func mustBeSet(s *value.Shape) bool {
	inObjectType := s.Node == nil
	if inObjectType && s.Configurable {
		return true
	}
	return s.Required
}

// sameSyntax reports whether configurations can be written as they were. They can if a block
// stays one, and cannot if an attribute becomes a block.
func (b *breakage) sameSyntax(before, after *value.Shape) bool {
	if before.IsBlock() == after.IsBlock() {
		return true
	}
	if after.IsBlock() {
		return false
	}
	// The block became an attribute. The framework has no computed blocks, so that is the only
	// port of one, and no configuration sets anything in it.
	if !takesArguments(before) {
		return true
	}
	holdsObjects := after.Element.Is(value.ObjectType) && !after.Is(value.MapType)
	return b.blockSyntax && holdsObjects
}

// takesArguments reports whether a configuration can set any attribute in s, at any depth.
func takesArguments(s *value.Shape) bool {
	return s.Has(func(part *value.Shape) bool {
		isAttribute := part.Node != nil && !part.IsBlock()
		return isAttribute && part.Configurable
	})
}

// reshaped reports a change in type or nesting.
func (b *breakage) reshaped(path string, before, after *value.Shape) {
	field := mux.FieldType
	if before.IsBlock() || after.IsBlock() {
		field = mux.FieldNesting
	}
	b.add(path, field, describe(before), describe(after), reshapedHint(before, after))
}

func reshapedHint(before, after *value.Shape) string {
	if after.IsBlock() && !before.Configurable {
		return "A block cannot be computed, so the CLI plans it as empty. Use a computed list of objects."
	}
	nowPlainAttribute := after.Node != nil && after.Node.Form == tree.Attribute
	if before.IsBlock() && nowPlainAttribute && value.SameLayers(before, after) {
		return "The CLI lets a list of objects be written as blocks only in a schema without nested attributes " +
			"or attributes of object type. Take those out, or keep the block."
	}
	return "Existing configurations and states would no longer fit. Keep the type and the nesting."
}

// describe says how s is declared. A part of an attribute's type has no declaration but that type.
func describe(s *value.Shape) string {
	if s.Node != nil {
		return diff.Describe(s.Node)
	}
	return s.TypeString()
}

// compareUsage reports whether the two may be used alike. Required to Optional passes, and so
// does adding Sensitive. Neither passes the other way round.
func (b *breakage) compareUsage(path string, before, after *value.Shape) (alike bool) {
	stillHidden := after.Sensitive || after.WriteOnly
	if before.Sensitive && !stillHidden {
		b.add(path, mux.FieldSensitive, "sensitive", "not sensitive", "Its value would show in plans and logs. Add Sensitive.")
		return false
	}
	becomesWriteOnly := after.WriteOnly && !before.WriteOnly
	if becomesWriteOnly && !b.upgraded {
		b.add(path, mux.FieldWriteOnly, "not write-only", "write-only",
			"The CLI rejects a stored state that has a value for it. Raise the schema version, and add an upgrader.")
		return false
	}
	if !b.configsStay {
		return true
	}

	usage := "optional"
	if before.Required {
		usage = "required"
	}
	if mayBeSet(path, before) && !after.Configurable {
		b.add(path, mux.FieldOptional, usage, "read-only", "Configurations that set it would fail. Keep it Optional.")
		return false
	}
	if after.Required && !before.Required {
		b.add(path, mux.FieldRequired, usage, "required", "Configurations that leave it out would fail. Make it Optional.")
		return false
	}
	return true
}

// mayBeSet reports whether a configuration has any reason to set s. It has for an Optional
// argument, and not for a block whose attributes are all computed.
func mayBeSet(path string, s *value.Shape) bool {
	if path == "id" {
		return false // SDKv2 lets it be configured, but to no effect
	}
	if s.IsBlock() && !takesArguments(s) {
		return false
	}
	return s.Configurable
}
