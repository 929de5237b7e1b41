package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// watch samples the memory of a CLI and its children together, until stop returns the peak.
func watch(cli int) (stop func() (peakKiB float64)) {
	done, result := make(chan struct{}), make(chan float64)
	go func() {
		var peak float64
		for ticks := time.Tick(5 * time.Millisecond); ; {
			select {
			case <-done:
				result <- peak
				return
			case <-ticks:
				all := proportionalKiB(strconv.Itoa(cli))
				for _, child := range children(cli) {
					all += proportionalKiB(child)
				}
				peak = max(peak, all)
			}
		}
	}()
	return func() float64 {
		close(done)
		return <-result
	}
}

// children and proportionalKiB take a process that has just ended to hold nothing.
func children(pid int) (pids []string) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(text)) {
			// Until it execs, a child shows its parent's memory as its own.
			if name, _ := os.ReadFile("/proc/" + child + "/comm"); strings.HasPrefix(string(name), "terraform-prov") {
				pids = append(pids, child)
			}
		}
	}
	return pids
}

// proportionalKiB returns a process's PSS, which divides each page among the processes that share
// it. A sum of resident sizes would count the provider's code once for each alias.
func proportionalKiB(pid string) float64 {
	text, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	_, field, _ := strings.Cut(string(text), "\nPss:")
	var kiB float64
	_, _ = fmt.Sscan(field, &kiB)
	return kiB
}
