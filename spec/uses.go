package spec

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// impliedUses returns the seams that the plugin needs for its live config, tools and commands.
func (d *decoder) impliedUses(p *model.Plugin) []*model.Use {
	var uses []*model.Use
	add := func(section model.Section, count int) {
		if count > 0 {
			uses = append(uses, &model.Use{Seam: d.catalogSeam(d.implied[section]), Section: section})
		}
	}
	// Settings attach first, so that no other seam runs on config that the user has since overridden.
	add(model.LiveConfig, len(p.Config.LiveFields()))
	add(model.Tools, len(p.Tools))
	add(model.Commands, len(p.Commands))
	return uses
}

// listedUses reads the seams and calls lists.
func (d *decoder) listedUses(root *node, methods scope) []*model.Use {
	var uses []*model.Use
	hostMethods := scope{"Detached": {}}
	for _, list := range []string{"seams", "calls"} {
		for _, item := range d.items(root.Get(list)) {
			use := d.use(item)
			switch {
			case use == nil:
				continue
			case slices.Contains(slices.Collect(maps.Values(d.implied)), use.Name):
				d.diags.Errorf(item.Pos, "bad-value", "%s is not listed by hand", use.Name).Fix("remove it: it comes with the part of the spec that needs it")
			case slices.ContainsFunc(uses, func(u *model.Use) bool { return strings.EqualFold(u.Name, use.Name) }):
				d.diags.Errorf(item.Pos, "duplicate", "%s is listed twice", use.Name)
			case use.Call && list == "seams":
				d.diags.Errorf(item.Pos, "bad-value", "%s is a call from Go to the harness", use.Name).Fix("move it to calls")
			case !use.Call && list == "calls":
				d.diags.Errorf(item.Pos, "bad-value", "%s is a seam, not a call", use.Name).Fix("move it to seams")
			case use.Call:
				d.claim(hostMethods, use.GoName, item.Pos)
			default:
				d.claim(methods, use.GoName, item.Pos)
			}
			uses = append(uses, use)
		}
	}
	return uses
}

// use reads one item: a seam's name or file, {use: …} with settings, or a seam declared in place.
func (d *decoder) use(n *node) *model.Use {
	var seam *model.Seam
	var settings *node
	switch {
	case n.Get("seam") != nil || n.Get("call") != nil:
		seam = d.ownSeam(n)
	case n.Kind == yamltree.Map && len(n.Entries) == 1 && slices.Contains(catalogNames(), n.Entries[0].Key.Text):
		d.diags.Errorf(n.Pos, "unknown-key", "a seam's name is not a key").Fix("write {use: %s, onFailure: …, with: …}", n.Entries[0].Key.Text)
	case n.Kind == yamltree.Map:
		d.keys(n, []string{"use"}, "onFailure", "deadline", "with")
		seam, settings = d.namedSeam(n.Get("use")), n
	default:
		seam = d.namedSeam(n)
	}
	if seam == nil {
		return nil
	}

	use := &model.Use{Seam: seam, Refuse: seam.Refuses, Deadline: seam.DefaultDeadline}
	if choice := settings.Get("onFailure"); choice != nil {
		use.Refuse = d.refuses(choice, seam)
	}
	if deadline := settings.Get("deadline"); deadline != nil {
		use.Deadline = d.deadline(deadline, seam)
	}
	before := len(d.diags)
	use.With = d.objectValue(orEmptyMap(settings.Get("with"), n), seam.Options)
	for _, fault := range d.diags[before:] {
		if fault.Code == "missing-key" {
			fault.Fix("write {use: %s, with: {…}}; dshgen seams %[1]s explains the options", seam.Name)
		}
	}
	return use
}

func (d *decoder) namedSeam(n *node) *model.Seam {
	if !d.is(n, yamltree.Scalar) {
		return nil
	}
	key := path.Clean(n.Text)
	seam, read := d.named[key]
	if read {
		return seam
	}
	if extension := path.Ext(n.Text); extension == ".yaml" || extension == ".yml" {
		seam = d.seamFile(n)
	} else if name := d.oneOf(n, "seam", catalogNames()...); name != "" {
		seam = d.catalogSeam(name)
	}
	d.named[key] = seam
	return seam
}

func (d *decoder) seamFile(n *node) *model.Seam {
	name := path.Clean(n.Text)
	if !fs.ValidPath(name) {
		d.diags.Errorf(n.Pos, "bad-value", "a seam's file must be inside the plugin's folder")
		return nil
	}
	data, err := yamltree.ReadFile(d.files, name)
	if err != nil {
		d.diags.Errorf(n.Pos, "bad-value", "cannot read the seam: %v", err)
		return nil
	}
	if root := d.parse(filepath.Join(d.dir, name), data); d.is(root, yamltree.Map) {
		return d.ownSeam(root)
	}
	return nil
}

// ownSeam reads a seam that the plugin declares. It may share a name with one that joins the catalog later.
func (d *decoder) ownSeam(n *node) *model.Seam {
	seam := d.seam(n)
	if seam.Request == nil && !d.hasFault("unknown-key") {
		d.diags.Errorf(n.Pos, "missing-key", `the key "request" is missing`).Fix("write request: {} if it carries nothing")
	}
	return seam
}
