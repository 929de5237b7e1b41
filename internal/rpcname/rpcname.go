// Package rpcname translates between the two protocols' names for an RPC.
package rpcname

import "strings"

// renamed lists the RPCs to which protocol 6 gave new names.
var renamed = [...]struct{ old, neutral string }{
	{old: "PrepareProviderConfig", neutral: "ValidateProviderConfig"},
	{old: "ValidateDataSourceConfig", neutral: "ValidateDataResourceConfig"},
	{old: "ValidateResourceTypeConfig", neutral: "ValidateResourceConfig"},
}

// Neutral gives each RPC in text its protocol 6 name.
func Neutral(text string) string {
	for _, rpc := range renamed {
		text = strings.ReplaceAll(text, rpc.old, rpc.neutral)
	}
	return text
}

// Old gives each RPC in text its protocol 5 name.
func Old(text string) string {
	for _, rpc := range renamed {
		text = strings.ReplaceAll(text, rpc.neutral, rpc.old)
	}
	return text
}
