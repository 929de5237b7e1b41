package synthetic

import (
	"syscall"
	"time"
)

func ownUsage() (usage Usage, err error) {
	var self syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &self); err != nil {
		return usage, err
	}
	usage.CPU = time.Duration(self.Utime.Nano() + self.Stime.Nano())
	return usage, nil
}
