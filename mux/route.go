package mux

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// A Route says which member serves a type.
type Route struct {
	Kind   Kind
	Name   string
	Member string
}

// String returns the route as one line.
func (r Route) String() string {
	return fmt.Sprintf("%s %s -> %s", r.Kind, r.Name, r.Member)
}

// A Table is a list of routes that prints in aligned columns:
//
//	fmt.Print(mux.Table(routes))
type Table []Route

// String returns a heading and one line per route.
func (t Table) String() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "KIND\tNAME\tMEMBER")
	for _, r := range t {
		fmt.Fprintf(w, "%s\t%s\t%s\n", r.Kind, r.Name, r.Member)
	}
	_ = w.Flush() // a strings.Builder cannot fail
	return out.String()
}
