package mux

// Options configure a mux. The zero value is ready to use.
type Options struct {
	// Interceptors run around every call to a member. The first is outermost.
	Interceptors []Interceptor

	// MergeProviderSchemas lets members declare different provider and
	// provider_meta arguments. The mux serves their union and gives each member
	// its own part. This costs one GetProviderSchema call per member in each
	// process that validates or configures the provider.
	MergeProviderSchemas bool

	// ConcurrentSchemas fetches the members' schemas side by side, so that a large
	// provider starts sooner. Set it only if their schema code shares no state that
	// is written without a lock.
	ConcurrentSchemas bool

	// Migrations lists the types that are moving from one member to another.
	Migrations []Migration

	// Renames maps old resource type names to new ones, so that users can write
	// moved blocks for targets that cannot move state themselves. The state goes
	// through the target's own state upgrade.
	Renames map[string]string
}

// A Migration lets two members register one type while it moves between them.
//
// To serves the type, unless the user names it in the environment variable
// TF_MUX_ROLLBACK, a comma-separated list. When To plans to replace a resource
// that From would have kept, the mux refuses the plan.
type Migration struct {
	Kind     Kind // Resource if left out
	Name     string
	From, To string // member names
}
