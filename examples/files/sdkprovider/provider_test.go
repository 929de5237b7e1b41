package sdkprovider

import "testing"

func TestInternalValidate(t *testing.T) {
	p := New()
	if len(p.ResourcesMap) == 0 {
		t.Fatal("the provider has no resources, so none would be checked")
	}
	if err := p.InternalValidate(); err != nil {
		t.Fatal(err)
	}
}
