package roots

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dshgen/dshgen/internal/expect"
)

func keeperIn(t testing.TB) (*Keeper, string) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	expect.OK(t, err)
	keeper := NewKeeper(func(name string) string { return map[string]string{"HOME": root + "/home"}[name] }, root+"/lib/plugin")
	keeper.host.temp = nil
	return keeper, root
}

// Covering must say yes exactly when the kernel puts the write inside the granted folder.
func TestContainmentAgreesWithTheFileSystem(t *testing.T) {
	name := rapid.SampledFrom([]string{"a", "ab", "b"})
	step := rapid.SampledFrom([]string{"a", "ab", "b", "l", "m", "..", ".", "new"})
	route := func(steps *rapid.Generator[string]) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(steps, 1, 3), func(s []string) string { return strings.Join(s, "/") })
	}
	verdicts := map[bool]int{}
	expect.Property(t, 150, func(rt *rapid.T) {
		keeper, scratch := keeperIn(t)
		// The tree lies deep enough that no mix of links and .. below leads out of the scratch folder.
		root := scratch + strings.Repeat("/z", 30)
		for _, dir := range append(rapid.SliceOfN(route(name), 2, 6).Draw(rt, "dirs"), "a", "ab") {
			expect.OK(t, os.MkdirAll(root+"/"+dir, 0o777))
		}
		for range rapid.IntRange(0, 6).Draw(rt, "links") {
			target := rapid.SampledFrom([]string{"", root + "/"}).Draw(rt, "anchor") + route(step).Draw(rt, "target")
			// It fails where the folder is missing or the name is taken, which is as good a tree as any.
			_ = os.Symlink(target, root+rapid.SampledFrom([]string{"/", "/a/", "/ab/", "/a/b/"}).Draw(rt, "in")+rapid.SampledFrom([]string{"l", "m"}).Draw(rt, "link"))
		}
		grant := keeper.Pin([]string{root + "/a"}).Grant("")

		for _, path := range rapid.SliceOfN(route(step), 6, 6).Draw(rt, "paths") {
			path = root + rapid.SampledFrom([]string{"/", "/a/"}).Draw(rt, "start") + path
			covered := grant.Covering(path) != ""
			if os.WriteFile(path, nil, 0o666) != nil {
				continue
			}
			written, err := os.Stat(path)
			landedInside := false
			expect.OK(t, err, filepath.Walk(root+"/a", func(_ string, info fs.FileInfo, err error) error {
				landedInside = landedInside || (err == nil && os.SameFile(info, written))
				return err
			}))
			if verdicts[covered]++; covered != landedInside {
				rt.Fatalf("%s: covered=%v, but landed inside=%v", strings.TrimPrefix(path, root), covered, landedInside)
			}
		}
	})
	if verdicts[true] < 20 || verdicts[false] < 20 {
		t.Errorf("too few writes succeeded to show anything: %v", verdicts)
	}
}

func TestNestedEntriesAreLeftOut(t *testing.T) {
	keeper, root := keeperIn(t)
	list := []string{root + "/x/inner", root + "/x-y", root + "/x/", root + "/ws/inside", root + "/x"}
	for _, dir := range list {
		expect.OK(t, os.MkdirAll(dir, 0o777))
	}
	if grant := keeper.Pin(list).Grant(root + "/ws"); !slices.Equal(grant.Dirs, []string{root + "/x", root + "/x-y"}) || grant.Ignored != nil {
		t.Errorf("got %+v", grant)
	}
}

func TestProtectedPlacesAreKnownThroughLinks(t *testing.T) {
	_, root := keeperIn(t)
	expect.OK(t, os.MkdirAll(root+"/dotfiles/config", 0o777), os.MkdirAll(root+"/home/.local", 0o777), os.MkdirAll(root+"/lib/plugin/bin", 0o777),
		os.Symlink(root+"/dotfiles/config", root+"/home/.config"), os.Symlink(root+"/elsewhere", root+"/home/.local/share"), os.Symlink(root+"/home", root+"/alias"))
	keeper := NewKeeper(func(name string) string { return map[string]string{"HOME": root + "/home"}[name] }, root+"/lib/plugin")
	for entry, reason := range map[string]string{
		root + "/dotfiles":       "covers direnv's config directory",
		"~/.local":               "holds a link on the way to direnv's data directory",
		root + "/alias":          "is the home directory",
		root + "/lib":            "covers this plugin's own files",
		root + "/lib/plugin/bin": "lies inside this plugin's own files",
		"~other/x":               "not an absolute path",
		"":                       "not an absolute path",
	} {
		grant := keeper.Pin([]string{entry}).Grant("")
		if len(grant.Dirs) > 0 || !strings.Contains(grant.Ignored[0].Reason, reason) {
			t.Errorf("%q: got %+v, want %q", entry, grant, reason)
		}
	}
}
