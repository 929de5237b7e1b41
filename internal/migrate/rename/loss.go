package rename

// Both SDKs quietly drop whatever their schema lacks when they upgrade a state, so the
// result is compared with what was stored.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate/private"
	"github.com/providermux/providermux/internal/schema/value"
)

func (m Move) checkNothingIsLost(ctx context.Context, state *value.Encoded) error {
	stored, storedErr := m.Request.Stored.Decode()
	moved, movedErr := value.Decode(state)
	if storedErr != nil || movedErr != nil {
		return m.refused("The state is not in a form in which the mux can see that nothing is lost. Apply once under the old name, and then move it.")
	}
	missing := private.PathsWithValues(stored).Without(private.PathsWithValues(moved))
	if len(missing) == 0 {
		return nil
	}

	target, err := m.Target.Shape(ctx)
	if err != nil {
		return err
	}
	lost := lostAttributes(target, stored, moved, missing, m.Request.Stored.Version < target.Version())
	lost = slices.DeleteFunc(lost, m.Members.AcceptedInRename(m.Request.Source.Name, m.Target.Key.Name).Covers)
	if source, registered := m.Members.Registered(ctx, m.Request.Source.Name); registered && len(lost) > 0 {
		shape, err := source.Shape(ctx)
		if err != nil {
			return err
		}
		// An old state may hold what the source itself has since given up.
		lost = slices.DeleteFunc(lost, func(path string) bool { return shape.At(path) == nil })
	}
	if len(lost) == 0 {
		return nil
	}
	return m.refused(fmt.Sprintf("These stored values would be lost: %s. %s For the developers: keep them in the target, or list them in mux.Options.RenameAccept.",
		strings.Join(lost, ", "), fault.ReportIt))
}

// lostAttributes names the missing parts of a stored state. One that an upgrader has put
// elsewhere is not lost, and nor is an id that only repeats another attribute.
func lostAttributes(target *value.Shape, stored, moved value.Value, missing map[uint32]bool, upgraded bool) (lost []string) {
	everywhere, arrived := map[string]bool{}, map[string]bool{}
	collectTexts(everywhere, moved)
	if upgraded {
		for _, c := range value.Diff(value.Root(nil), stored, moved) {
			collectTexts(arrived, c.To)
		}
	}
	for path, part := range value.Walk(target, stored) {
		survives := arrived[part.Text] || path.String() == "id" && everywhere[part.Text]
		if part.Text != "" && missing[path.Checksum()] && !survives && !path.Usage().WriteOnly {
			lost = append(lost, path.String())
		}
	}
	slices.Sort(lost)
	return slices.Compact(lost)
}

func collectTexts(texts map[string]bool, v value.Value) {
	for _, part := range value.Walk(nil, v) {
		texts[part.Text] = true
	}
}
