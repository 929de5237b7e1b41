package providerblock

import (
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// Served is the version of a block that the mux serves.
type Served struct {
	Tree *tree.Node // nil if no member sent the block
	// SameAs is the member whose own schema this is, if the others add nothing to it.
	SameAs *router.Member
}

// Reconcile returns what to serve as router.ProviderBlock or router.MetaBlock. The
// error joins the ways in which the members disagree on it.
func Reconcile(r *router.Router, t *router.Table, key router.Key) (Served, error) {
	var copies []Copy
	declaredBy := map[*tree.Node]*router.Member{}
	for _, m := range r.ConfigureOrder() {
		if schema, _ := t.Schema(m, key); schema != nil {
			copies = append(copies, Copy{Member: m.Name, WithoutConfig: m.WithoutConfig, Block: schema})
			declaredBy[schema] = m
		}
	}
	subject := mux.ProviderSchema
	if key == router.MetaBlock {
		subject = mux.ProviderMetaSchema
	}
	union := Union(copies)
	served := Served{Tree: union, SameAs: declaredBy[union]}
	return served, Check(subject, copies, r.Options.MergeProviderSchemas)
}
