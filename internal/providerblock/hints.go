package providerblock

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/schema/diff"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

const oneSidedHint = "If the empty one needs no configuration of its own, mark it WithoutConfig. It can then borrow the other's client."

// hint gives the likely cause of a difference and its fix, and then the option
// that would keep it from coming back.
func hint(subject mux.Subject, c diff.Mismatch, merge bool) string {
	switch {
	case isLimit(c) && c.Warning:
		return "The stricter limit is served. Make them the same."
	case isLimit(c):
		return "No number of blocks meets both members' limits. Relax one of them."
	case c.Warning:
		return documentationHint(c)
	case merge:
		return cause(c) + " Or declare it in one member only."
	case subject == mux.ProviderMetaSchema:
		return cause(c) + " With MergeProviderSchemas, each member declares only what it reads."
	case c.Structural():
		return cause(c) + " The lasting fix is to declare it once, with WithoutConfig or MergeProviderSchemas."
	}
	return cause(c) + " The lasting fix is WithoutConfig or MergeProviderSchemas."
}

// cause guesses how a difference came about, from what each SDK can and cannot declare.
func cause(c diff.Mismatch) string {
	either := func(test func(a, b *tree.Node) bool) bool { return test(c.A, c.B) || test(c.B, c.A) }
	switch {
	case c.Field == mux.FieldPresence:
		return "Declare it in both."
	case c.Field == mux.FieldRequired:
		return "SDKv2 turns Required into Optional whenever its DefaultFunc returns a value, " +
			"so this can depend on environment variables. With a DefaultFunc, make it Optional in both. " +
			"Without one, give both the same setting."
	case c.Field == mux.FieldSensitive:
		return "Add Sensitive where it is missing, so that the value stays hidden."
	case !c.Structural():
		return "Give both the same setting."
	case either(listAgainstSingle):
		return "In SDKv2 a block with MaxItems: 1 is still a list. Use ListNestedBlock in the framework."
	case either(stringsAgainstObjects):
		return "SDKv2 has no map of objects: it serves a TypeMap of *Resource as map(string)."
	case either(attributeAgainstNested):
		return "SDKv2 has no nested attributes, even with ConfigModeAttr. " +
			"Use a plain attribute of the same type in the framework, such as ListAttribute."
	case c.A.Form != c.B.Form:
		return "SDKv2 serves a *Resource element as a block, unless ConfigModeAttr is set. Use the same form in both."
	}
	return "Give both the same type."
}

func listAgainstSingle(a, b *tree.Node) bool {
	if a.Form != tree.Block || b.Form != tree.Block {
		return false
	}
	return a.Nesting() == "list" && b.Nesting() == "single"
}

func stringsAgainstObjects(a, b *tree.Node) bool {
	if a.Form != tree.Attribute || a.Type == nil {
		return false
	}
	return a.Type.Equal(tftypes.Map{ElementType: tftypes.String}) && b.HoldsMapOfObjects()
}

func attributeAgainstNested(a, b *tree.Node) bool {
	return a.Form == tree.Attribute && b.Form == tree.NestedAttribute
}

func documentationHint(c diff.Mismatch) string {
	switch {
	case c.Field == mux.FieldVersion:
		return "A version has no effect on this block."
	case c.Field == mux.FieldDescriptionKind:
		return "The framework's MarkdownDescription is markdown. SDKv2's text is plain unless schema.DescriptionKind says otherwise."
	case c.Field == mux.FieldDescription && c.Path == "":
		return "SDKv2 cannot describe the block itself. The first description given is served."
	}
	return ""
}
