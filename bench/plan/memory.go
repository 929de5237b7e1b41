package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// memory is resident memory, in bytes.
type memory struct {
	all      float64 // the CLI and its providers together
	provider float64 // the largest provider process
}

// watch samples the memory of a CLI and its children until stop returns the peaks.
func watch(cli int) (stop func() memory) {
	done, result := make(chan struct{}), make(chan memory)
	go func() {
		var peak memory
		for ticks := time.Tick(5 * time.Millisecond); ; {
			select {
			case <-done:
				result <- peak
				return
			case <-ticks:
				all := resident(strconv.Itoa(cli))
				for _, child := range children(cli) {
					own := resident(child)
					all, peak.provider = all+own, max(peak.provider, own)
				}
				peak.all = max(peak.all, all)
			}
		}
	}()
	return func() memory {
		close(done)
		return <-result
	}
}

// children and resident take a process that has just ended to hold nothing.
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

func resident(pid string) float64 {
	var size, pages float64
	text, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(text), &size, &pages)
	return pages * float64(os.Getpagesize())
}
