package e2e

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/providermux/providermux/examples/internal/cli"
)

const library = "github.com/providermux/providermux"

// A module outside the checkout fetches the library, builds the example provider
// on it, and runs that. One way also vendors it, with the oldest SDKs that the docs allow.
func TestModuleOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	c := cli.Matching(t, func(c cli.CLI) bool { return c.Has(cli.Protocol6) })[0]
	for name, publish := range map[string]func(*workspace) (version string, env []string){
		"module zip": publishZip,
		"git URL":    publishGit,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, c, "outside-"+strings.Fields(name)[0])
			copyLibrary(w)
			version, env := publish(w)

			// A module cache of its own keeps this copy of the library out of the user's.
			// Theirs serves the other modules.
			proxies := "file://" + w.path("proxy") + ",file://" + w.goEnv("GOMODCACHE") + "/cache/download," + w.goEnv("GOPROXY")
			env = append(env, "GOPROXY="+proxies, "GOMODCACHE="+w.path("cache"), "GOFLAGS=-mod=mod -modcacherw -trimpath -buildvcs=false")

			copyExample(w, "provider")
			w.tool("provider", env, "go", "mod", "edit", "-module=example.com/provider", "-dropreplace="+library, "-droprequire="+library,
				"-dropreplace="+library+"/sdkv2", "-droprequire="+library+"/sdkv2",
				"-dropreplace="+library+"/sdkcompat", "-droprequire="+library+"/sdkcompat")
			w.tool("provider", env, "go", "get", library+"@"+version, library+"/sdkv2@"+version, library+"/sdkcompat@"+version)
			if name == "module zip" {
				env = useTheFloor(w, env)
			}
			w.tool("provider", env, "go", "build", "-o", binary(w.provider), "./files")

			w.wantText(w.apply(bothHalves("outside")), "3 added")
			w.wantEmptyPlan()
		})
	}
}

// useTheFloor runs the line in the docs that gives the oldest versions, and checks that it holds.
func useTheFloor(w *workspace, env []string) []string {
	line := regexp.MustCompile(`go get (github.com/hashicorp/.*)`).FindStringSubmatch(w.read("library/docs/getting-started.md"))
	floor := strings.Fields(line[1])
	w.write("provider/files/floor_test.go", "package main\n\nimport _ \"github.com/hashicorp/terraform-plugin-testing/helper/resource\"\n")
	w.tool("provider", env, "go", append([]string{"get"}, floor...)...)
	w.tool("provider", env, "go", "mod", "tidy")
	w.tool("provider", env, "go", "mod", "vendor")
	for _, module := range floor {
		w.wantText(w.read("provider/vendor/modules.txt"), strings.ReplaceAll(module, "@", " "))
	}
	env = append(env, "GOFLAGS=-mod=vendor -trimpath -buildvcs=false")
	w.tool("provider", env, "go", "test", "./files")
	return env
}

// copyLibrary copies the checkout, without its hidden folders.
func copyLibrary(w *workspace) {
	entries, err := os.ReadDir("../..")
	w.check(err)
	for _, entry := range entries {
		switch from, to := filepath.Join("../..", entry.Name()), filepath.Join("library", entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			w.check(os.CopyFS(w.path(to), os.DirFS(from)))
		default:
			content, err := os.ReadFile(from)
			w.check(err)
			w.write(to, string(content))
		}
	}
}

func publishZip(w *workspace) (version string, env []string) {
	for _, folder := range []string{"", "/sdkv2", "/sdkcompat"} {
		var archive bytes.Buffer
		w.check(zip.CreateFromDir(&archive, module.Version{Path: library + folder, Version: "v0.1.0"}, w.path("library"+folder)))
		release := "proxy/" + library + folder + "/@v/v0.1.0"
		w.write(release+".zip", archive.String())
		w.write(release+".mod", w.read("library"+folder+"/go.mod"))
		w.write(release+".info", `{"Version": "v0.1.0"}`)
	}
	return "v0.1.0", []string{"GONOSUMDB=" + library}
}

// publishGit does what docs/getting-started.md says to do.
func publishGit(w *workspace) (version string, env []string) {
	env = []string{"GIT_CONFIG_GLOBAL=" + w.path("gitconfig"), "GOPRIVATE=" + library}
	w.tool("library", env, "git", "init", "--initial-branch=main")
	w.tool("library", env, "git", "add", ".")
	w.tool("library", env, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Publish")
	w.tool("library", env, "git", "config", "--global", "url.file://"+w.path("library")+".insteadOf", "https://"+library)
	return "main", env
}

// copyExample copies the example provider's own code, under another module path.
func copyExample(w *workspace, to string) {
	examples := os.DirFS("..")
	copyFile := func(name string) error {
		content, err := fs.ReadFile(examples, name)
		w.write(filepath.Join(to, name), strings.ReplaceAll(string(content), library+"/examples/", "example.com/provider/"))
		return err
	}
	w.check(errors.Join(copyFile("go.mod"), copyFile("go.sum"), fs.WalkDir(examples, "files", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		return copyFile(name)
	})))
}

// tool runs a program other than the CLI in a folder of the workspace.
func (w *workspace) tool(dir string, env []string, name string, args ...string) string {
	w.Helper()
	cmd := exec.CommandContext(w.Context(), name, args...)
	cmd.Dir, cmd.Env = w.path(dir), append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func (w *workspace) goEnv(name string) string {
	return strings.TrimSpace(w.tool(".", nil, "go", "env", name))
}
