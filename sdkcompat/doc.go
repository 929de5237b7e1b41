// Package sdkcompat makes a resource that was ported to terraform-plugin-framework plan
// and store what it did under SDKv2.
//
// SDKv2 does not tell null from an empty value: "", 0, false, or a collection without
// elements. Its states hold either for an argument that is not set, and it takes a null
// map entry for an absent one. The framework tells them all apart, so a plain port shows
// changes that are none, and may replace the object for them.
//
//	In SDKv2                     In the port
//	Optional, and not Computed   Optional, Computed and KeepEmpty
//	Default, inside a set        Optional, Computed and Default
//	DiffSuppressFunc             Suppress
//	StateFunc                    StateFunc
//	ForceNew                     ForceNew, as the last modifier
//	StateUpgraders               Upgraders
//
// A port also calls [RestoreComputed] at the start of ModifyPlan, and [RestoreEmpty] at
// the end of Create, Read and Update.
//
// The package requires neither SDKv2 nor the mux, so it can stay when they have gone.
package sdkcompat
