package tree

import "cmp"

// Merge returns the union of two trees, at every depth. On what they share, the
// stricter flag and the first documentation win. Where they conflict in type or
// nesting, a's stands. Either may be nil.
func Merge(a, b *Node) *Node {
	if a == nil || b == nil || a.Form != b.Form {
		return cmp.Or(a, b)
	}
	merged := &Node{Name: a.Name, Form: a.Form, Type: a.Type, Fields: mergeFields(a.Fields, &b.Fields)}
	for x, y := range Pairs(a, b) {
		merged.Children = append(merged.Children, Merge(x, y))
	}
	return merged
}

// mergeFields changes its own copy of the first node's fields, and returns it.
func mergeFields(merged Fields, other *Fields) Fields {
	attribute := &merged.Attribute
	attribute.Required = attribute.Required || other.Attribute.Required
	attribute.Optional = attribute.Optional || other.Attribute.Optional
	attribute.Computed = attribute.Computed || other.Attribute.Computed
	if attribute.Required {
		// The CLI rejects a required attribute that is also either of these.
		attribute.Optional = false
		attribute.Computed = false
	}
	attribute.Sensitive = attribute.Sensitive || other.Attribute.Sensitive
	attribute.WriteOnly = attribute.WriteOnly || other.Attribute.WriteOnly
	attribute.Deprecated = attribute.Deprecated || other.Attribute.Deprecated
	attribute.DeprecationMessage = cmp.Or(attribute.DeprecationMessage, other.Attribute.DeprecationMessage)
	if attribute.Description == "" && other.Attribute.Description != "" {
		attribute.Description = other.Attribute.Description
		attribute.DescriptionKind = other.Attribute.DescriptionKind
	}

	block := &merged.Block
	block.Deprecated = block.Deprecated || other.Block.Deprecated
	block.DeprecationMessage = cmp.Or(block.DeprecationMessage, other.Block.DeprecationMessage)
	if block.Description == "" && other.Block.Description != "" {
		block.Description = other.Block.Description
		block.DescriptionKind = other.Block.DescriptionKind
	}

	nested := &merged.Nested
	nested.MinItems = max(nested.MinItems, other.Nested.MinItems)
	nested.MaxItems = stricterMaximum(nested.MaxItems, other.Nested.MaxItems)
	return merged
}

// stricterMaximum returns the lower of two limits, where zero is no limit.
func stricterMaximum(a, b int64) int64 {
	if a == 0 || b == 0 {
		return cmp.Or(a, b)
	}
	return min(a, b)
}
