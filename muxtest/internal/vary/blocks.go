package vary

// The ways that add or remove a block.

import (
	"slices"

	"github.com/providermux/providermux/internal/schema/value"
)

// itemLimits returns what the CLI enforces for a block. Zero is no limit.
func itemLimits(shape *value.Shape) (fewest, most int) {
	if shape.Node == nil {
		return 0, 0
	}
	return int(shape.Node.Nested.MinItems), int(shape.Node.Nested.MaxItems)
}

// withOneBlockFewer removes the last block, if another is left. The blocks of a set have no order,
// and yet the framework pairs them by position. So for a set, a second result lacks the one before.
func withOneBlockFewer(shape *value.Shape, blocks value.Value) []value.Value {
	if shape.Object() == nil {
		return nil
	}
	fewest, _ := itemLimits(shape)
	if len(blocks.Items) <= max(1, fewest) {
		return nil
	}
	last := len(blocks.Items) - 1
	varied := []value.Value{withoutItem(blocks, last)}
	if shape.Is(value.SetType) {
		varied = append(varied, withoutItem(blocks, last-1))
	}
	return varied
}

// withOneBlockMore repeats the last block. In a set the copy has to differ, so there is one
// result for each of a few small changes to it.
func withOneBlockMore(shape *value.Shape, blocks value.Value) (varied []value.Value) {
	const mostResults = 6
	if len(blocks.Items) == 0 || !shape.Element.Is(value.ObjectType) {
		return nil
	}
	_, most := itemLimits(shape)
	if len(blocks.Items) == most {
		return nil
	}
	last := blocks.Items[len(blocks.Items)-1]
	if !shape.Is(value.SetType) {
		return []value.Value{withExtraItem(blocks, last)}
	}

	for _, block := range nearCopies(shape.Element, last) {
		if len(varied) == mostResults {
			break
		}
		if !wouldMerge(shape, blocks, block) {
			varied = append(varied, withExtraItem(blocks, block))
		}
	}
	return varied
}

// nearCopies returns blocks that each differ from the given one in a single argument.
func nearCopies(shape *value.Shape, block value.Value) (copies []value.Value) {
	for _, way := range []Way{OtherCase, Padded, Removed, Emptied} {
		for _, name := range shape.Names() {
			// SDKv2 would merge two blocks that differ only between unset and empty.
			if block.Fields[name].Empty() {
				continue
			}
			copies = append(copies, way.applyAt([]string{name}, shape, block)...)
		}
	}
	return copies
}

func withoutItem(sequence value.Value, i int) value.Value {
	items := slices.Concat(sequence.Items[:i], sequence.Items[i+1:])
	return value.SequenceOf(items...)
}

func withExtraItem(sequence, item value.Value) value.Value {
	items := append(slices.Clone(sequence.Items), item)
	return value.SequenceOf(items...)
}
