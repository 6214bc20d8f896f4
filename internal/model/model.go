// Package model is a checked plugin spec: what the spec package produces and the gen package consumes.
package model

import "github.com/dshgen/dshgen/internal/diag"

// Plugin is one dshgen.yaml, joined with the seams it uses.
type Plugin struct {
	Package  Package
	ID       string
	Config   *Type
	Uses     []*Use // seams and calls, those that the other sections imply first
	Tools    []*Tool
	Commands []*Command
	Session  *Type   // what tools and commands are told about their caller
	Types    []*Type // every object and enum that needs a Go declaration
}

// Package is the npm identity of a plugin.
type Package struct{ Name, Version, Description, License, Repository string }

// Tool is something the model can call.
type Tool struct {
	Name, GoName, Doc string
	Params            *Type
}

// Command is a slash command.
type Command struct{ Name, GoName, Doc, Hint string }

// Use is a seam as one plugin uses it.
type Use struct {
	*Seam
	Refuse  bool           // a failure fails the tool call, instead of leaving stock behaviour
	With    map[string]any // values for the seam's options
	Section Section        // the part of the spec that implies this use, if one does
}

// Section is a part of a plugin spec that needs a seam of its own.
type Section string

// The sections.
const (
	Tools      Section = "tools"
	Commands   Section = "commands"
	LiveConfig Section = "live"
)

// Seam is a place where a plugin meets the harness.
type Seam struct {
	Name, GoName string
	Doc          string
	Loses        string // what a plugin goes without when the seam does not attach
	Call         bool   // Go asks and the harness answers, not the other way round
	Request      *Type  // nil if the seam has no Go method of its own
	Reply        *Type  // nil if nothing is answered
	Options      *Type
	Refusable    bool
	Refuses      bool   // by default
	Browser      string // a module for the web UI
	Shapes       []*Shape
	Proof        Proof
	Pos          diag.Pos
}

// Shape is how to attach to one form that a seam has had.
type Shape struct {
	Name    string
	Since   string         // the first harness release known to have it
	Ran     bool           // on a real release, as opposed to written from source
	Needs   []string       // services, and service.member, that must exist
	Async   string         // a service.method that must be async
	Idle    string         // why there is nothing to attach to, if so
	Adapter string         // a module in templates/adapters, or else:
	Kind    string         // before, after, rescue, register, listen or waterfall
	Wiring  map[string]any // what that kind needs: its service, target and paths
	Witness []any          // tool results that show that the seam should have fired
}

// Proof is an action that must make a seam fire. With no tool, command or settings it is a plain turn.
type Proof struct {
	Tool     string
	Args     any
	Command  string
	Terminal bool // the tool runs in a persistent terminal
	Settings any  // live settings to write
	With     any  // options to use in place of the plugin's
	Request  any  // for a call: what to ask the harness
	Reply    any  // what to answer in place of the plugin
	Expect   string
}
