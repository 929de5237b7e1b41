package guard

// What the guard tells users. It names attributes and never their values. It never quotes
// a reference, whose errors and panics are about a plan that is not the user's.

import (
	"fmt"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/process/typelist"
	"github.com/providermux/providermux/mux"
)

const runAgain = "That may be a passing fault, such as a rate limit: run the command again."

func refusedReplacement(detail string) error {
	return &fault.Problem{Summary: "Unexpected Resource Replacement", Detail: detail}
}

// paragraphs joins those that are not empty.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

func listed(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return fault.Indent(strings.Join(lines, "\n"))
}

// sides names the serving implementation and a reference, each to follow "The".
func (c *call) sides(ref reference) (serving, other string) {
	name := c.serving.Key.Name
	member := c.serving.Member.Name
	switch ref.role {
	case renameSource:
		return fmt.Sprintf("resource type %s (%q)", name, member), fmt.Sprintf("type from which it was moved, %s (%q),", ref.Key.Name, ref.Member.Name)
	case port:
		return fmt.Sprintf("old implementation of %s (%q)", name, member), fmt.Sprintf("new one (%q)", ref.Member.Name)
	default:
		return fmt.Sprintf("new implementation of %s (%q)", name, member), fmt.Sprintf("old one (%q)", ref.Member.Name)
	}
}

func couldNotBeAsked(err error) string {
	return fmt.Sprintf("could not be asked whether that is right: %v", err)
}

// forDevelopers ends a refusal. It blames the provider only if the reference could be asked.
func forDevelopers(fix, entry string, ref reference, askErr error) string {
	option := "mux.Migration.Accept"
	if ref.role == renameSource {
		option = "mux.Options.RenameAccept"
	}
	if askErr != nil {
		return fmt.Sprintf("If this persists, report it to the provider's developers. They can fix %q, or accept %q in %s.", ref.Member.Name, entry, option)
	}
	return fmt.Sprintf("%s For the developers: %s If the difference is intended, accept %q in %s.", fault.ReportIt, fix, entry, option)
}

func (c *call) set(variable string) string {
	return fmt.Sprintf("set this environment variable:\n\n  %s=%s", variable, c.serving.Key.Name)
}

func (c *call) toReplaceAnyway() string {
	return "To let objects of this type be replaced unchecked, or to destroy them, " + c.set(typelist.AllowReplace)
}

func (c *call) cannotRead() string {
	return paragraphs(
		fmt.Sprintf("The plan of %q for this %s may replace it, and cannot be checked, because a value in it does not match its schema or the schema cannot be had. "+
			"It was refused, and nothing has changed.", c.serving.Member.Name, c.serving.Key.Name),
		c.toReplaceAnyway(),
	)
}

func (c *call) lossInRefresh(l *loss) error {
	act := "finds that this object no longer exists, and would take it out of the state"
	stance := "still finds it"
	fix := "In Read, remove the resource only if the API says that it does not exist."
	entry := string(mux.CodeExistence)
	if len(l.secrets) > 0 {
		act = "would blank secrets in the state that the API may never show again"
		stance = "keeps them"
		fix = "In Read, keep the prior value when the API gives none. In a state upgrader, carry it over."
		entry = l.secrets[0]
	}
	advice := runAgain
	switch {
	case l.err != nil:
		stance = couldNotBeAsked(l.err)
	case len(l.secrets) > 0 && l.inUpgrade:
		advice = "To go on meanwhile, pin the provider's earlier version."
	case len(l.secrets) > 0:
		advice = "To go on meanwhile, run the command with -refresh=false."
	}

	serving, other := c.sides(l.ref)
	return &fault.Problem{Summary: "Refresh Would Lose Data", Detail: paragraphs(
		fmt.Sprintf("The %s %s. The %s %s. The refresh was refused, and nothing has changed.", serving, act, other, stance),
		listed(l.secrets),
		advice,
		"To let objects of this type be refreshed and replaced unchecked, "+c.set(typelist.AllowReplace),
		forDevelopers(fix, entry, l.ref, l.err),
	)}
}

func (c *call) plannedByTheOther() error {
	return &fault.Problem{
		Summary: "Plan Made by Another Implementation",
		Detail: fmt.Sprintf("This change to %s was planned by %q, but %q now serves the type, and might not be able to finish it. It was refused, and this object is untouched.\n\n"+
			"Give %s the same value for the plan and for its apply, and plan again.", c.serving.Key.Name, c.received.PlannedBy, c.serving.Member.Name, typelist.Rollback),
	}
}

func (c *call) lossInRollback(paths []string) error {
	name := c.serving.Key.Name
	return &fault.Problem{Summary: "Rollback Would Lose Data", Detail: paragraphs(
		fmt.Sprintf("This %s has stored values that its old implementation (%q) has no place for. The rollback was refused, and nothing has changed.", name, c.serving.Member.Name),
		listed(paths),
		fmt.Sprintf("Take %s out of %s.", name, typelist.Rollback),
		"For the developers: if these can be dropped, list them in mux.Migration.Accept.",
	)}
}

func (c *call) portFailed() string {
	return fmt.Sprintf("The %s has a new implementation (%q). If this error came with it, report that. To use the old one (%q) meanwhile, %s",
		c.serving.Key, c.serving.Member.Name, c.idleMember(), c.set(typelist.Rollback))
}

func unreadableRecord(of neutral.Implementation, err error) error {
	return &fault.Problem{
		Summary: "Unreadable Private Data",
		Detail:  fmt.Sprintf("This %s cannot be used, because %v. Use the release that wrote the state.", of.Key.Name, err),
	}
}
