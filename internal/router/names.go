package router

import "strings"

// renamed lists the RPCs to which protocol 6 gave new names.
var renamed = [...]struct{ old, neutral string }{
	{"PrepareProviderConfig", "ValidateProviderConfig"},
	{"ValidateDataSourceConfig", "ValidateDataResourceConfig"},
	{"ValidateResourceTypeConfig", "ValidateResourceConfig"},
}

// NeutralNames gives each RPC in text its protocol 6 name.
func NeutralNames(text string) string {
	for _, rpc := range renamed {
		text = strings.ReplaceAll(text, rpc.old, rpc.neutral)
	}
	return text
}

// OldNames gives each RPC in text its protocol 5 name.
func OldNames(text string) string {
	for _, rpc := range renamed {
		text = strings.ReplaceAll(text, rpc.neutral, rpc.old)
	}
	return text
}
