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
	"strconv"
	"strings"

	"github.com/providermux/providermux/bench/internal/stats"
	"github.com/providermux/providermux/bench/internal/synthetic"
)

var (
	rounds    = flag.Int("rounds", 15, "timed plans of each variant")
	sizes     = flag.String("sizes", "large,small", "providers to build")
	instances = flag.String("instances", "4,500", "existing instances in each plan")
	variants  = flag.String("variants", "dropin,serve,lazy,concurrent", "what to compare with terraform-plugin-mux; also merged")
)

const baseline = "theirs"

// programs gives the folder in internal/provider that each variant is built from.
var programs = map[string]string{baseline: "theirs", "dropin": "dropin", "serve": "ours", "concurrent": "ours", "lazy": "ours", "merged": "ours"}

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
	if len(clis) == 0 {
		return errors.New("PROVIDERMUX_CLIS is empty: set it to the path of terraform or tofu, or run make bench")
	}
	all := append([]string{baseline}, list(*variants)...)

	fmt.Println("| Provider | CLI | Instances | Variant | Plan, theirs | Plan, ours | Speed (quartiles) | Provider CPU | Peak memory, all | Peak memory, provider |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|")
	for _, size := range list(*sizes) {
		for _, variant := range all {
			if err := build(dir, size, variant); err != nil {
				return err
			}
		}
		for _, cli := range clis {
			for _, count := range list(*instances) {
				n, err := strconv.Atoi(count)
				if err != nil {
					return fmt.Errorf("-instances: %w", err)
				}
				if err := compare(dir, cli, size, n, all); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func list(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ' ' })
}

func build(dir, size, variant string) error {
	const module = "github.com/providermux/providermux/bench/internal/"
	if _, known := synthetic.Sizes[size]; !known {
		return fmt.Errorf("-sizes: there is no size %q", size)
	}
	if programs[variant] == "" {
		return fmt.Errorf("-variants: there is no variant %q", variant)
	}
	cmd := exec.Command("go", "build", "-ldflags", "-X main.variant="+variant+" -X "+module+"synthetic.SizeName="+size,
		"-o", filepath.Join(dir, variant, "terraform-provider-big"), module+"provider/"+programs[variant])
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// compare plans with each variant in turn, in an order that reverses each round.
func compare(dir, cli, size string, instances int, all []string) error {
	w, err := newWorkspace(dir, cli, instances)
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
			if round%5 == 0 {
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
	for _, variant := range all[1:] {
		speed := stats.Ratios(stats.Of(timed[baseline], wall), stats.Of(timed[variant], wall))
		memory := func(samples map[string][]sample, peakKiB func(sample) float64) string {
			theirs, ours := stats.Median(stats.Of(samples[baseline], peakKiB)), stats.Median(stats.Of(samples[variant], peakKiB))
			return fmt.Sprintf("%.2fx (%.0f MiB)", ours/theirs, ours/1024)
		}
		fmt.Printf("| %s | %s | %d | %s | %.2f s | %.2f s | %.2fx (%.2f-%.2f) | %.2fx | %s | %s |\n",
			size, filepath.Base(cli), instances, variant,
			stats.Median(stats.Of(timed[baseline], wall)), stats.Median(stats.Of(timed[variant], wall)),
			stats.Median(speed), stats.Quantile(speed, 0.25), stats.Quantile(speed, 0.75),
			stats.Median(stats.Ratios(stats.Of(timed[baseline], cpu), stats.Of(timed[variant], cpu))),
			memory(watched, func(s sample) float64 { return s.totalPeakKiB }), memory(timed, func(s sample) float64 { return s.providers.PeakKiB }))
	}
	return nil
}
