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

	// WithoutTuning has Serve leave the garbage collector and the SDKs' log level as they
	// are, and build no member before its first call. Plans are then slower.
	WithoutTuning bool

	// Migrations lists the types that are moving from one member to another.
	Migrations []Migration

	// Renames maps old resource type names to new ones, so that users can write
	// moved blocks for targets that cannot move state themselves. The state goes
	// through the target's own state upgrade. A new name may be renamed in turn.
	Renames map[string]string

	// RenameAccept is Migration.Accept for renames, by old name. It lists the attributes
	// that a move may drop, and those on which the two types are meant to differ.
	RenameAccept map[string][]string
}

// A Migration lets two members register one type while it moves between them.
//
// To serves the type, unless the user lists it in the environment variable
// TF_MUX_ROLLBACK. The mux refuses a plan in which the one that serves replaces a resource
// that the other would keep, and a refresh in which the port loses an object or a computed
// secret, unless the user lists the type in TF_MUX_ALLOW_REPLACE. It also keeps the id in
// the plan of an update, as SDKv2 does.
type Migration struct {
	Kind Kind   // Resource if left out
	Name string // the type, such as "files_note"
	From string // the member that has the old implementation
	To   string // the member that has the port

	// Accept lists the ways in which the two are meant to differ. An entry is one of these:
	//
	//   - A [Code] and a dotted path, such as "value-differs:rule.zone". It silences that
	//     finding at exactly that path, in Validate and muxtest. The guard stays on.
	//   - A dotted path, such as "rule.zone". It silences every finding about that attribute
	//     and its parts, and turns the guard off there: the attribute may force a
	//     replacement, and a rollback or a refresh may drop it. An "id" may also be unknown
	//     in the plan of an update.
	//   - A [Code], such as "import-fails". It silences the findings of that code that have
	//     no path. "existence-differs" also lets the port's Read drop an object that the old
	//     one finds.
	//
	// Validate and muxtest.Check report a misspelled entry as an error.
	Accept []string
}
