package synthetic

import (
	"errors"
	"fmt"
	"log"
	"os"
	"syscall"
)

// UsageEnv names the file to which each provider process adds its CPU time, in
// nanoseconds, as it ends.
const UsageEnv = "BENCH_USAGE_FILE"

// Finish ends a provider's main function, given the error from serving.
func Finish(err error) {
	if err == nil {
		err = reportUsage()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func reportUsage() error {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		return err
	}
	file, err := os.OpenFile(os.Getenv(UsageEnv), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, usage.Utime.Nano()+usage.Stime.Nano())
	return errors.Join(err, file.Close())
}
