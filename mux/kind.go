package mux

import "strconv"

// A Kind is one of a provider's namespaces. One name may have a different owner
// in each.
type Kind int

// The kinds. The zero Kind is none of them.
const (
	Resource Kind = iota + 1
	DataSource
	EphemeralResource
	ListResource
	Function
	Action
	StateStore
)

var kindNames = [...]string{
	0:                 "provider",
	Resource:          "resource",
	DataSource:        "data source",
	EphemeralResource: "ephemeral resource",
	ListResource:      "list resource",
	Function:          "function",
	Action:            "action",
	StateStore:        "state store",
}

// String returns the kind as it reads in a sentence, such as "data source".
// The zero Kind is "provider".
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}
