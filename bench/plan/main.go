// Command plan times whole plans of a synthetic provider under real CLIs, on
// terraform-plugin-mux and on this library in turn, and prints the ratios.
//
// It reads memory use from /proc, and so needs Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/providermux/providermux/bench/internal/stats"
	"github.com/providermux/providermux/bench/internal/synthetic"
)

var (
	rounds    = flag.Int("rounds", 7, "timed plans of each variant")
	size      = flag.String("size", "large", "the provider: large or small")
	protocol  = flag.String("protocol", "5", "5 or 6")
	cli       = flag.Int("cli", 1, "which of the paths in PROVIDERMUX_CLIS to run, from 1")
	workloads = flag.String("workloads", "4,500,17x2", "the existing instances in each plan; 17x2 is 17 aliases with 2 each")
	variants  = flag.String("variants", "sdkv2", "what to compare with terraform-plugin-mux: dropin, or these joined by +: "+strings.Join(words, ", "))
)

const baseline = "theirs"

var words = []string{"serve", "sdkv2", "types", "merged", "concurrent", "untuned"}

func main() {
	flag.Parse()
	dir, err := os.MkdirTemp("", "providermux-bench")
	if err == nil {
		err = run(dir)
		_ = os.RemoveAll(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(dir string) error {
	clis := filepath.SplitList(os.Getenv("PROVIDERMUX_CLIS"))
	switch {
	case len(clis) == 0 || *cli < 1:
		return errors.New("PROVIDERMUX_CLIS is empty, or -cli is below 1: set it to the path of terraform or tofu, or run make bench")
	case *cli > len(clis):
		fmt.Printf("\nLeaving out CLI %d, since PROVIDERMUX_CLIS lists only %d.\n", *cli, len(clis))
		return nil
	}
	if _, known := synthetic.Sizes[*size]; !known {
		return fmt.Errorf("-size: there is no size %q", *size)
	}
	all := append([]string{baseline}, list(*variants)...)
	for _, variant := range all {
		if err := build(dir, variant); err != nil {
			return err
		}
	}

	fmt.Printf("\nThe %s provider, on protocol %s, under %s:\n\n", *size, *protocol, filepath.Base(clis[*cli-1]))
	fmt.Println("| Instances | Variant | Theirs | Ours | Speed (quartiles) | Provider CPU | Memory (PSS) |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, text := range list(*workloads) {
		if !strings.Contains(text, "x") {
			text = "1x" + text
		}
		var workload synthetic.Workload
		if _, err := fmt.Sscanf(text, "%dx%d", &workload.Aliases, &workload.Instances); err != nil || min(workload.Aliases, workload.Instances) < 1 {
			return fmt.Errorf("-workloads: %q is not a count, or two joined by x", text)
		}
		if err := compare(dir, clis[*cli-1], workload, all); err != nil {
			return err
		}
	}
	return nil
}

func list(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ' ' })
}

// programOf returns the folder in internal/provider that a variant is built from.
func programOf(variant string) string {
	if variant != baseline && variant != "dropin" {
		variant = "ours"
	}
	return variant + *protocol
}

func build(dir, variant string) error {
	program := programOf(variant)
	if strings.HasPrefix(program, "ours") && slices.ContainsFunc(strings.Split(variant, "+"), func(word string) bool { return !slices.Contains(words, word) }) {
		return fmt.Errorf("-variants: there is no variant %q", variant)
	}
	cmd := exec.Command("go", "build", "-o", filepath.Join(dir, program, "terraform-provider-big"), "github.com/providermux/providermux/bench/internal/provider/"+program)
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// compare plans with each variant in turn, in an order that reverses each round.
func compare(dir, cli string, workload synthetic.Workload, all []string) error {
	w, err := newWorkspace(dir, cli, workload)
	if err != nil {
		return err
	}
	timed, watched := map[string][]sample{}, map[string][]sample{}
	order := slices.Clone(all)
	for round := range *rounds {
		for _, variant := range order {
			s, err := w.plan(variant, false)
			if err != nil {
				return err
			}
			timed[variant] = append(timed[variant], s)
			// Watching memory takes CPU time, so it has runs of its own.
			if round%4 == 0 {
				if s, err = w.plan(variant, true); err != nil {
					return err
				}
				watched[variant] = append(watched[variant], s)
			}
		}
		slices.Reverse(order)
	}

	wall := func(s sample) float64 { return s.wall.Seconds() }
	cpu := func(s sample) float64 { return s.providers.CPU.Seconds() }
	peak := func(s sample) float64 { return s.totalPeakKiB }
	for _, variant := range all[1:] {
		speed := stats.Ratios(stats.Of(timed[baseline], wall), stats.Of(timed[variant], wall))
		theirPeak := stats.Median(stats.Of(watched[baseline], peak))
		ourPeak := stats.Median(stats.Of(watched[variant], peak))
		fmt.Printf("| %s | %s | %.2f s | %.2f s | %.2fx (%.2f-%.2f) | %.2fx | %.2fx (%.0f MiB) |\n",
			workload, variant,
			stats.Median(stats.Of(timed[baseline], wall)), stats.Median(stats.Of(timed[variant], wall)),
			stats.Median(speed), stats.Quantile(speed, 0.25), stats.Quantile(speed, 0.75),
			stats.Median(stats.Ratios(stats.Of(timed[baseline], cpu), stats.Of(timed[variant], cpu))),
			ourPeak/theirPeak, ourPeak/1024)
	}
	return nil
}
