package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/providermux/providermux/bench/internal/synthetic"
)

// A workspace is a configuration that has been applied.
type workspace struct {
	providers string // holds a folder for each program
	dir       string
	cli       string
	workload  synthetic.Workload
}

// A sample is the cost of one plan.
type sample struct {
	wall         time.Duration
	providers    synthetic.Usage
	totalPeakKiB float64 // the PSS of the CLI and its providers together, if that was watched
}

func newWorkspace(providers, cli string, workload synthetic.Workload) (*workspace, error) {
	dir, err := os.MkdirTemp(providers, "workspace")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(workload.HCL()), 0o600); err != nil {
		return nil, err
	}
	w := &workspace{providers, dir, cli, workload}
	_, err = w.run(baseline, false, "apply", "-auto-approve")
	return w, err
}

// plan fails unless the plan is empty.
func (w *workspace) plan(variant string, watchMemory bool) (sample, error) {
	return w.run(variant, watchMemory, "plan", "-detailed-exitcode")
}

func (w *workspace) run(variant string, watchMemory bool, args ...string) (s sample, err error) {
	config, usage := filepath.Join(w.dir, "cli.tfrc"), filepath.Join(w.dir, "usage")
	overrides := fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", synthetic.Address, filepath.Join(w.providers, programOf(variant)))
	if err := errors.Join(os.WriteFile(config, []byte(overrides), 0o600), os.WriteFile(usage, nil, 0o600)); err != nil {
		return s, err
	}

	var output bytes.Buffer
	cmd := exec.Command(w.cli, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = w.dir, &output, &output
	// Nothing else is inherited, so that no log or GC variable gets in.
	cmd.Env = []string{
		"HOME=" + w.dir, "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + config,
		synthetic.UsageEnv + "=" + usage, synthetic.SizeEnv + "=" + *size, synthetic.VariantEnv + "=" + variant,
	}
	if strings.Contains(variant, "types") {
		cmd.Env = append(cmd.Env, "TF_MUX_TYPES="+strings.Join(w.workload.Types(), ","))
	}

	start := time.Now()
	if err := cmd.Start(); err != nil {
		return s, err
	}
	if watchMemory {
		stop := watch(cmd.Process.Pid)
		defer func() { s.totalPeakKiB = stop() }()
	}
	if err := cmd.Wait(); err != nil {
		return s, fmt.Errorf("%s with %s: %w\n%s", args[0], variant, err, &output)
	}
	s.wall = time.Since(start)
	s.providers, err = readUsage(usage)
	return s, err
}

// readUsage returns the sum of the processes' CPU times.
func readUsage(path string) (total synthetic.Usage, err error) {
	text, err := os.ReadFile(path)
	for line := range bytes.Lines(text) {
		var process synthetic.Usage
		if err := json.Unmarshal(line, &process); err != nil {
			return total, err
		}
		total.CPU += process.CPU
	}
	return total, err
}
