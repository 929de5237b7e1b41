package rename

// Both SDKs quietly drop whatever their schema lacks when they upgrade a state, so the
// result is compared with what was stored.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/private"
	"github.com/providermux/providermux/internal/schema/value"
)

// checkNothingIsLost refuses a move after which a stored value is missing.
//
// One that an upgrader has put elsewhere passes. One that merely equals a value that the
// upgrader sets elsewhere does not.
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
	var source *value.Shape
	if implementation, registered := m.Members.Registered(ctx, m.Request.Source.Name); registered {
		source, err = implementation.Shape(ctx)
		if err != nil {
			return err
		}
	}
	accepted := migrate.AcceptedInRename(m.Members.Router, m.Request.Source.Name, m.Target.Key.Name)
	upgraded := m.Request.Stored.Version < target.Version()

	var lost []string
	for path, checksums := range missingAttributes(source, target, stored, missing) {
		switch {
		case accepted.Covers(path):
		case path == "id" && repeatsAnAttribute(stored.Fields[path], stored, moved):
		case upgraded && m.upgraderCarries(ctx, checksums, stored, moved):
		default:
			lost = append(lost, path)
		}
	}
	if len(lost) == 0 {
		return nil
	}
	slices.Sort(lost)
	return m.refused(fmt.Sprintf("These stored values would be lost: %s. %s For the developers: keep them in the target, or list them in mux.Options.RenameAccept.",
		strings.Join(lost, ", "), fault.ReportIt))
}

// missingAttributes returns the checksums of the missing values of a stored state, by their
// dotted paths. The source's shape is nil if that type is not registered.
func missingAttributes(source, target *value.Shape, stored value.Value, missing map[uint32]bool) map[string]map[uint32]bool {
	attributes := map[string]map[uint32]bool{}
	for path, part := range value.Walk(target, stored) {
		if part.Text == "" || !missing[path.Checksum()] || path.Usage().WriteOnly {
			continue
		}
		dotted := path.String()
		// An old state may hold what the source itself has since given up.
		if source != nil && source.At(dotted) == nil {
			continue
		}
		if attributes[dotted] == nil {
			attributes[dotted] = map[uint32]bool{}
		}
		attributes[dotted][path.Checksum()] = true
	}
	return attributes
}

// repeatsAnAttribute reports whether an id is also a top-level string that the move keeps as
// it is. SDKv2 demands an id, so many are copies of a name, and the framework needs none.
func repeatsAnAttribute(id, stored, moved value.Value) bool {
	for name, field := range moved.Fields {
		isCopy := field.Kind == value.String && field.Text == id.Text
		if isCopy && stored.Fields[name].Text == id.Text {
			return true
		}
	}
	return false
}

// upgraderCarries reports whether the target's upgrader puts some stored values elsewhere.
// That each has arrived proves nothing, since true and 1 are everywhere. So the upgrader
// runs again with another value in place of one of them, which must then arrive less often.
func (m Move) upgraderCarries(ctx context.Context, checksums map[uint32]bool, stored, moved value.Value) bool {
	arrived := placesOfTexts(moved)
	var texts []string
	for path, part := range value.Walk(nil, stored) {
		if part.Text == "" || !checksums[path.Checksum()] {
			continue
		}
		if arrived[part.Text] == nil {
			return false
		}
		texts = append(texts, part.Text)
	}

	// To alter them all could swap true and false, and so change nothing.
	tried := slices.Min(texts)
	altered := value.Edit(stored, func(path *value.Path, part value.Value) value.Value {
		if part.Text == tried && checksums[path.Checksum()] {
			return another(part)
		}
		return part
	})
	again := neutral.Stored{Version: m.Request.Stored.Version, JSON: altered.JSON()}
	answer := m.Target.Send(ctx, neutral.Request{Step: neutral.Upgrade, Stored: again})
	if answer.Failed() { // it parses the value, and the other one did not parse
		return true
	}
	movedAgain, _ := value.Decode(answer.State)
	return !maps.Equal(arrived[tried], placesOfTexts(movedAgain)[tried])
}

// another returns a different value of the same kind.
func another(v value.Value) value.Value {
	switch {
	case v.Kind == value.Bool:
		v.Text = strconv.FormatBool(v.Text != "true")
	case v.Kind == value.Number && v.Text == "0":
		v.Text = "1"
	default:
		v.Text += "1"
	}
	return v
}

// placesOfTexts returns how often each text stands at each path, by the path's checksum.
func placesOfTexts(v value.Value) map[string]map[uint32]int {
	places := map[string]map[uint32]int{}
	for path, part := range value.Walk(nil, v) {
		if places[part.Text] == nil {
			places[part.Text] = map[uint32]int{}
		}
		places[part.Text][path.Checksum()]++
	}
	return places
}
