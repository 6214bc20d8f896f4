package spec

import (
	"regexp"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/stock"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// The rules for names are those of npm and of the harness's registries.
var (
	packageName = syntax{"package name", regexp.MustCompile(`^(@[a-z0-9][a-z0-9._-]{0,99}/)?[a-z0-9][a-z0-9._-]{0,99}$`),
		"use lower-case letters, digits, dots, _ and -, as in dsh-hello or @acme/dsh-hello"}
	packageVersion = syntax{"version", regexp.MustCompile(`^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z.-]+)?$`),
		"write three numbers, as in 0.1.0"}
	rowID       = syntax{"row id", regexp.MustCompile(`^[a-z][a-z0-9-]{0,99}$`), "start with a lower-case letter, and use those, digits and -"}
	toolName    = syntax{"tool name", regexp.MustCompile(`^[A-Za-z][\w-]{0,63}$`), "start with a letter, and use up to 64 letters, digits, _ and -"}
	commandName = syntax{"command name", regexp.MustCompile(`^[a-z][a-z0-9_-]*$`), "leave out the slash, and use lower-case letters, digits, _ and -"}
)

func (d *decoder) plugin(root *node) *model.Plugin {
	if !d.is(root, yamltree.Map) {
		return nil
	}
	if version := root.Get("version"); d.is(version, yamltree.Scalar) && version.Text != "1" {
		d.diags.Errorf(version.Pos, "format-version", "this dshgen reads format version 1, not %q", version.Text).
			Fix("write version: 1, or upgrade dshgen; the plugin's own version goes under package")
	}
	d.keys(root, []string{"version", "package", "id"}, "config", "seams", "calls", "tools", "commands")

	p := &model.Plugin{
		Package: d.npmPackage(root.Get("package")),
		ID:      d.rowID(root.Get("id")),
		Config:  d.object(root.Get("config"), "Config", "is the plugin's configuration, checked and with defaults filled in.", place{live: true}),
		Session: d.shared["Session"],
	}
	methods := scope{}
	for _, entry := range d.entries(root.Get("tools")) {
		p.Tools = append(p.Tools, d.tool(entry, methods))
	}
	for _, entry := range d.entries(root.Get("commands")) {
		p.Commands = append(p.Commands, d.command(entry, methods))
	}
	p.Uses = append(d.impliedUses(p), d.listedUses(root, methods)...)
	// Types are named after their owners, so any clash so far would only be repeated.
	if !d.hasFault("name-clash") && !d.hasFault("duplicate") {
		p.Types = d.declaredTypes(p)
	}
	return p
}

func (d *decoder) hasFault(code string) bool {
	for _, fault := range d.diags {
		if fault.Code == code {
			return true
		}
	}
	return false
}

// rowID only warns of an id that some profile leaves free, since a plugin may be meant for that one.
func (d *decoder) rowID(n *node) string {
	id := d.matching(n, rowID)
	taken := stock.ProfilesWithRow(id)
	if len(taken) == 0 {
		return id
	}
	report := d.diags.Warnf
	if len(taken) == len(stock.Profiles) {
		report = d.diags.Errorf
	}
	report(n.Pos, "duplicate-id", "the harness has a row %q of its own, so this plugin would keep it from starting (%s)", id, strings.Join(taken, ", ")).
		Fix("choose another id, such as %s-plugin", id)
	return id
}

func (d *decoder) npmPackage(n *node) model.Package {
	d.keys(n, []string{"name", "version"}, "description", "license", "repository")
	return model.Package{
		Name:        d.matching(n.Get("name"), packageName),
		Version:     d.matching(n.Get("version"), packageVersion),
		Description: d.text(n.Get("description")),
		License:     d.text(n.Get("license")),
		Repository:  d.text(n.Get("repository")),
	}
}

func (d *decoder) tool(entry yamltree.Entry, methods scope) *model.Tool {
	n, name := entry.Value, d.matching(entry.Key, toolName)
	d.keys(n, []string{"doc"}, "params")
	tool := &model.Tool{Name: name, GoName: exported(name) + "Tool", Doc: d.prose(n.Get("doc"))}
	tool.Params = d.object(n.Get("params"), exported(name)+"Args", "holds the arguments of the "+name+" tool.", place{})
	tool.Params.Pos = entry.Key.Pos
	d.claim(methods, tool.GoName, entry.Key.Pos)
	return tool
}

func (d *decoder) command(entry yamltree.Entry, methods scope) *model.Command {
	n, name := entry.Value, d.matching(entry.Key, commandName)
	d.keys(n, []string{"doc"}, "hint")
	command := &model.Command{Name: name, GoName: exported(name) + "Command", Doc: d.prose(n.Get("doc")), Hint: d.prose(n.Get("hint"))}
	d.claim(methods, command.GoName, entry.Key.Pos)
	return command
}

// prose reads text that the harness will not accept blank.
func (d *decoder) prose(n *node) string {
	if d.is(n, yamltree.Scalar) && strings.Trim(n.Text, " \t\r\n") == "" {
		d.diags.Errorf(n.Pos, "bad-value", "this text must not be blank")
	}
	return n.String()
}
