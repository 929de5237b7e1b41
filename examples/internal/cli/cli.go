// Package cli finds the Terraform and OpenTofu binaries that tests drive.
//
// PROVIDERMUX_CLIS lists them, like a PATH. Without it, those on PATH are used.
// A test that finds none fit is skipped, or fails if PROVIDERMUX_NO_SKIP is set.
package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-version"
)

// A CLI is one binary.
type CLI struct {
	Path    string
	Product string // "Terraform" or "OpenTofu"
	Version *version.Version
}

func (c CLI) String() string { return c.Product + "-" + c.Version.String() }

// A Need gives the first version of each product that has a feature. An empty
// version means that none has.
type Need struct {
	Terraform, OpenTofu string
}

// What the tests need.
var (
	Any       = Need{"0.12", "1.6"}
	Protocol6 = Need{"1.0", "1.6"}
	Current   = Need{"1.11", "1.11"} // functions, ephemeral resources, moves between types
	Identity  = Need{Terraform: "1.12"}
	Query     = Need{Terraform: "1.14"} // and actions
)

// Has reports whether c meets a need.
func (c CLI) Has(need Need) bool {
	first := need.Terraform
	if c.Product == "OpenTofu" {
		first = need.OpenTofu
	}
	return first != "" && c.Version.GreaterThanOrEqual(version.Must(version.NewVersion(first)))
}

var installed = sync.OnceValues(func() (clis []CLI, err error) {
	paths := filepath.SplitList(os.Getenv("PROVIDERMUX_CLIS"))
	if len(paths) == 0 {
		for _, name := range []string{"terraform", "tofu"} {
			if path, err := exec.LookPath(name); err == nil {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		if path = strings.TrimSpace(path); path == "" {
			continue
		}
		c, err := identify(path)
		if err != nil {
			return nil, fmt.Errorf("%s version: %w", path, err)
		}
		clis = append(clis, c)
	}
	return clis, nil
})

func identify(path string) (CLI, error) {
	cmd := exec.Command(path, "version")
	cmd.Env = []string{"CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + os.DevNull}
	out, err := cmd.Output()
	if err != nil {
		return CLI{}, err
	}
	c := CLI{Path: path}
	var number string
	if _, err := fmt.Sscan(string(out), &c.Product, &number); err != nil {
		return CLI{}, err
	}
	c.Version, err = version.NewVersion(number)
	return c, err
}

// Matching returns the CLIs that pass a test. There is at least one.
func Matching(t *testing.T, test func(CLI) bool) (matching []CLI) {
	t.Helper()
	clis, err := installed()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range clis {
		if test(c) {
			matching = append(matching, c)
		}
	}
	if matching == nil {
		if os.Getenv("PROVIDERMUX_NO_SKIP") != "" {
			t.Fatalf("none of the CLIs %v fits this test", clis)
		}
		t.Skipf("none of the CLIs %v fits this test", clis)
	}
	return matching
}

// Each runs a parallel subtest for each CLI that meets the need.
func Each(t *testing.T, need Need, test func(*testing.T, CLI)) {
	t.Helper()
	for _, c := range Matching(t, func(c CLI) bool { return c.Has(need) }) {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

// EachForPluginTesting runs a subtest for each current CLI, in an environment that
// points terraform-plugin-testing at it.
func EachForPluginTesting(t *testing.T, test func(*testing.T)) {
	t.Helper()
	for _, c := range Matching(t, func(c CLI) bool { return c.Has(Current) }) {
		t.Run(c.String(), func(t *testing.T) {
			t.Setenv("CHECKPOINT_DISABLE", "1")
			t.Setenv("TF_CLI_CONFIG_FILE", OfflineConfig(t, t.TempDir()))
			t.Setenv("TF_ACC", "1")
			t.Setenv("TF_ACC_TERRAFORM_PATH", c.Path)
			if c.Product == "OpenTofu" {
				t.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
				t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp")
			}
			test(t)
		})
	}
}

// OfflineConfig writes a CLI configuration that installs providers from a folder
// and never from a registry, and returns its path.
func OfflineConfig(t *testing.T, mirror string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cli.tfrc")
	config := fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", mirror)
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
