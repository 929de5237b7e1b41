package synthetic

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"time"
)

// UsageEnv names the file to which each provider process adds its Usage, as JSON,
// when it ends.
const UsageEnv = "BENCH_USAGE_FILE"

// Usage is what a provider process cost.
type Usage struct {
	CPU time.Duration
}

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
	usage, err := ownUsage()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(os.Getenv(UsageEnv), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(usage), file.Close())
}
