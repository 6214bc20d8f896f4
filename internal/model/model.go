// Package model is a checked plugin spec: what the spec package produces and the gen package consumes.
package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dshgen/dshgen/internal/diag"
)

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
	Warnings diag.List
}

// Needs reports whether any of the plugin's seams and calls has a property.
func (p *Plugin) Needs(property func(*Seam) bool) bool {
	return slices.ContainsFunc(p.Uses, func(use *Use) bool { return property(use.Seam) })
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
	Refuse   bool           // a failure fails the tool call, instead of leaving stock behaviour
	Deadline time.Duration  // zero if there is none
	With     map[string]any // values for the seam's options
	Section  Section        // the part of the spec that implies this use, if one does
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
	Name, GoName    string
	Doc             string
	Loses           string // what a plugin goes without when the seam does not attach
	Call            bool   // Go asks and the harness answers, not the other way round
	Request         *Type  // nil if the seam has no Go method of its own
	Reply           *Type  // nil if nothing is answered
	Options         *Type
	Refusable       bool
	Refuses         bool // by default
	DefaultDeadline time.Duration
	Patient         bool   // it waits on a person or a load by design, so a long wait is no news
	During          string // "tool" for a call that only one of the plugin's tools can make
	Browser         string // a part of the browser half
	Helper          bool   // it needs the helper program
	Shapes          []*Shape
	Proof           Proof
	Pos             diag.Pos
}

// BlockingLimit is how long the harness can be blocked on a seam.
const BlockingLimit = 3 * time.Second

// BlockingShapes names the shapes in which the harness is known to block on the seam.
func (s *Seam) BlockingShapes() []string {
	var names []string
	for _, shape := range s.Shapes {
		if shape.Blocks != nil && *shape.Blocks {
			names = append(names, shape.Name)
		}
	}
	return names
}

// AlwaysBlocks reports whether the harness is known to block on the seam in every shape.
func (s *Seam) AlwaysBlocks() bool {
	return len(s.Shapes) > 0 && len(s.BlockingShapes()) == len(s.Shapes)
}

// DescribeBlocking says when the harness blocks on the seam, or nothing if it is not known to.
func (s *Seam) DescribeBlocking() string {
	shapes := s.BlockingShapes()
	switch {
	case s.AlwaysBlocks():
		return fmt.Sprintf("The harness blocks on it, for %v at most.", BlockingLimit)
	case len(shapes) > 0:
		return fmt.Sprintf("In the shape %s, the harness blocks on it, for %v at most.", strings.Join(shapes, " or "), BlockingLimit)
	}
	return ""
}

// Shape is how to attach to one form that a seam has had.
type Shape struct {
	Name    string
	Since   string         // the first harness release known to have it
	Ran     bool           // on a real release, as opposed to written from source
	Needs   []string       // services, and service.member, that must exist
	Async   string         // a service.method that must be async
	Blocks  *bool          // whether the harness blocks meanwhile; nil if the file does not say
	Idle    string         // why there is nothing to attach to, if so
	Adapter string         // a module in templates/adapters, or else:
	Kind    string         // before, after, rescue, register, listen, waterfall, prompt or invoke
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
