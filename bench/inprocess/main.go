// Command inprocess times this library and terraform-plugin-mux side by side,
// without a CLI, and prints the ratios.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
)

var (
	filter  = flag.String("run", "", `time only the rows whose "name protocol size" contains this`)
	profile = flag.String("cpuprofile", "", "time this library alone, and write a CPU profile to this file")
)

func main() {
	flag.Parse()
	// The loggers write here. A CLI's pipe would be slower, and to our advantage.
	discard, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		log.Fatal(err)
	}
	os.Stderr = discard
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "TF_") {
			check(os.Unsetenv(name))
		}
	}
	ctx := pluginContext()
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}

	fmt.Println("| Work | Protocol | Size | Theirs | Ours | Speed | Allocations |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, r := range slices.Concat(protocol5.rows(ctx), protocol6.rows(ctx), featureRows(ctx)) {
		if strings.Contains(strings.ToLower(r.name+" "+r.protocol+" "+r.size), strings.ToLower(strings.TrimSpace(*filter))) {
			r.print()
		}
	}
	if *filter == "" {
		printRetained(ctx)
		printScaling(ctx)
	}
}

// check stops the run, since a failing call would be timed as a fast one.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect(what string, ok bool) {
	if !ok {
		log.Fatal("unexpected result: ", what)
	}
}
