package proto6

// Values, stored states and identities, to and from their neutral forms.

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
)

// ToValue returns a value as the core takes it, without copying.
func ToValue(v *tfprotov6.DynamicValue) *value.Encoded { return (*value.Encoded)(v) }

// FromValue undoes ToValue.
func FromValue(v *value.Encoded) *tfprotov6.DynamicValue { return (*tfprotov6.DynamicValue)(v) }

func toStored(version int64, raw *tfprotov6.RawState) neutral.Stored {
	return neutral.Stored{Version: version, JSON: OrEmpty(raw).JSON, Flatmap: OrEmpty(raw).Flatmap}
}

func fromStored(stored neutral.Stored) *tfprotov6.RawState {
	if stored.JSON == nil && stored.Flatmap == nil {
		return nil
	}
	return &tfprotov6.RawState{JSON: stored.JSON, Flatmap: stored.Flatmap}
}

func toIdentity(identity *tfprotov6.ResourceIdentityData) *value.Encoded {
	if identity == nil {
		return nil
	}
	return ToValue(identity.IdentityData)
}

func fromIdentity(identity *value.Encoded) *tfprotov6.ResourceIdentityData {
	if identity == nil {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: FromValue(identity)}
}
