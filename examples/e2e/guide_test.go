package e2e

import (
	"testing"

	"github.com/providermux/providermux/examples/internal/cli"
)

// One note, made at the first step of the migration guide, outlives them all.
func TestEachStepOfTheGuides(t *testing.T) {
	t.Parallel()
	steps := []string{"step1", "step2", "step3", "step4", "borrow", "step5"}
	for _, step := range steps {
		if err := build("guide/" + step); err != nil {
			t.Fatal(err)
		}
	}
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		w := newWorkspace(t, c, "guide/step1")
		w.apply(note(`name = "todo"`))
		for _, step := range steps[1:] {
			w.switchTo(c, "guide/"+step)
			w.wantEmptyPlan()
		}

		w.switchTo(c, "guide/borrow")
		w.apply(bothHalves("borrowed"))
		wantEqual(w, "file", w.read("out/greeting.txt"), "borrowed")
	})
}
