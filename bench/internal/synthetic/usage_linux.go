package synthetic

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
)

func ownUsage() (usage Usage, err error) {
	var self syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &self); err != nil {
		return usage, err
	}
	usage.CPU = time.Duration(self.Utime.Nano() + self.Stime.Nano())

	// Getrusage's own peak starts from that of the CLI, which forked this process.
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return usage, err
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(peak, &usage.PeakKiB)
	return usage, err
}
